# Saves the simulated data set as Seurat and base R do, and notes what R finds in the real files.
suppressMessages(library(Seurat))
source("tools/reference/fixture.R")
counts <- simulated_counts()
facts <- simulated_facts(colnames(counts))
plain <- function(name) file.path(fixtures, "formats", name)
rich <- function(name) file.path(fixtures, "containers", name)
special <- function(name) file.path(fixtures, "r", name)
seed <- function(name) file.path("tests/fuzz/cases/r_data", name)
for (folder in c(rich(""), special(""), seed(""))) dir.create(folder, showWarnings = FALSE)

saveRDS(counts, plain("sparse.rds"))
saveRDS(methods::as(Matrix::t(counts), "RsparseMatrix"), plain("by_row_cells_in_rows.rds"), compress = "bzip2")
saveRDS(methods::as(counts, "TsparseMatrix"), plain("triplets.rds"), version = 2, compress = "xz")
frame <- data.frame(gene = rownames(counts), as.matrix(counts), check.names = FALSE, row.names = NULL)
saveRDS(frame, plain("data_frame.rds"))
local({
  dense <- as.matrix(counts)
  storage.mode(dense) <- "integer"
  scaled <- t(scale(t(dense[rowSums(dense) > 0, ])))[1:5, ]
  compiled <- compiler::cmpfun(function(x) for (i in seq_len(x)) if (i > 2) stop("never run") else print(quote(a + b)))
  environment(compiled) <- globalenv()
  circle <- new.env(parent = emptyenv())
  circle$self <- circle
  save(compiled, circle, scaled, dense, file = plain("workspace.RData"))
})

processed <- function(assay) {
  cells <- CreateSeuratObject(assay, meta.data = facts$columns)
  cells <- ScaleData(NormalizeData(cells, verbose = FALSE), features = rownames(cells)[1:5], verbose = FALSE)
  cells[["ADT"]] <- CreateAssayObject(facts$antibodies)
  cells[["SCT"]] <- CreateAssayObject(round(counts / 2))
  cells[["umap"]] <- CreateDimReducObject(facts$map, key = "umap_", assay = "RNA")
  cells@commands <- list()
  DefaultAssay(cells) <- "SCT"
  cells
}
old <- processed(CreateAssayObject(counts))
Idents(old) <- factor(ifelse(seq_len(ncol(old)) <= 20, "T", "B"), c("T", "B"))
saveRDS(old, rich("seurat_3.rds"))
new <- processed(CreateAssay5Object(counts))
new[["RNA"]] <- split(new[["RNA"]], f = new$stage[, drop = TRUE])
save(new, file = rich("seurat_5_split.rda"), compress = "xz")

few <- counts[1:6, 1:4]
logged <- CreateSeuratObject(CreateAssayObject(data = LogNormalize(counts, verbose = FALSE)))
saveRDS(logged, special("no_counts.rds"))
saveRDS(list(ctrl = counts[, 1:30], stim = counts[, 31:60]), special("two_matrices.rds"))
saveRDS(list("Gene Expression" = counts, "Antibody Capture" = facts$antibodies), special("read10x.rds"))
saveRDS(facts$columns, special("metadata.rds"))
saveRDS(counts[1:3, 1:3], special("text.rds"), ascii = TRUE)
# BPCells is not packaged, so this stands in for its class.
setClass("MatrixDir", representation(dir = "character", dim = "integer"))
outside <- CreateSeuratObject(few)
on_disk <- new("MatrixDir", dir = "/elsewhere", dim = dim(few))
attr(attr(on_disk, "class"), "package") <- "BPCells"
outside@assays$RNA@layers$counts <- on_disk
saveRDS(outside, special("bpcells.rds"))

small <- CreateSeuratObject(few)
saveRDS(small, seed("good-seurat"), compress = FALSE)
saveRDS(CreateAssayObject(few), seed("good-assay"), compress = FALSE)
saveRDS(list(a = methods::as(few, "TsparseMatrix"), b = as.matrix(few)), seed("good-list"), compress = FALSE)
saveRDS(as.data.frame(as.matrix(few)), seed("good-frame"), compress = FALSE)
local({
  f <- compiler::cmpfun(function(x) x + 1)
  environment(f) <- globalenv()
  e <- list2env(list(n = as.character(1:3), s = sort(c(2, 1))), parent = emptyenv())
  save(f, e, file = seed("no-expression"), compress = FALSE)
})

if (dir.exists(real)) {
  of_seurat <- function(path) {
    cells <- read_any(path)
    # UpdateSeuratObject renames the columns of version 2.
    columns <- attr(cells, "meta.data")
    cells <- suppressWarnings(suppressMessages(UpdateSeuratObject(cells)))
    assay <- cells[[c(intersect(c("RNA", "Spatial"), Assays(cells)), Assays(cells))[1]]]
    if (inherits(assay, "Assay5")) assay <- JoinLayers(assay)
    case_of(path, LayerData(assay, if ("counts" %in% Layers(assay)) "counts" else "data"), columns)
  }
  pair <- file.path(real, "rdata_other/list_of_two_matrices.RDS")
  dense <- file.path(real, "rdata_other/dense_matrix.rds")
  write_cases("real_seurat", c(
    vapply(Sys.glob(file.path(real, "seurat_rd*/*")), of_seurat, ""),
    vapply(names(readRDS(pair)), function(name) case_of(pair, readRDS(pair)[[name]], flags = c("--object", name)), ""),
    case_of(dense, readRDS(dense))
  ))
}
