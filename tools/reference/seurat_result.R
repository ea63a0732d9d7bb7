# Runs a study with --export seurat, and works with its result.rds in Seurat. CELLPROOF_INPUT may name other cells.
suppressMessages(library(Seurat))
folder <- tempfile()
input <- Sys.getenv("CELLPROOF_INPUT", "tests/fixtures/containers/seurat_3.rds")
stopifnot(system2("node", c("bin/cellproof.js", "run", shQuote(input), "--out", folder, "--export", "seurat")) == 0)
cells <- readRDS(file.path(folder, "result.rds"))
table <- read.csv(file.path(folder, "cells.csv"))
for (part in c(cells, cells@assays, cells@reductions)) validObject(part, complete = TRUE)
print(cells)
stopifnot(
  identical(colnames(cells), table$cell),
  identical(as.character(Idents(cells)), table$name),
  length(VariableFeatures(cells)) > 0,
  c("pca", "umap") %in% Reductions(cells),
  isTRUE(all.equal(unname(Embeddings(cells, "umap")[, 1]), table$umap_1, tolerance = 1e-6)),
  isTRUE(all.equal(LayerData(cells, "data"), LayerData(NormalizeData(cells, verbose = FALSE), "data")))
)
ggplot2::ggsave(file.path(folder, "umap.pdf"), DimPlot(cells, label = TRUE), width = 8, height = 6)
if (nlevels(Idents(cells)) < 2) Idents(cells) <- "stage"
first <- levels(Idents(cells))[1]
markers <- FindMarkers(cells, ident.1 = first, verbose = FALSE)
print(head(markers, 3))
part <- subset(cells, idents = first)
stopifnot(nrow(markers) > 0, validObject(part), ncol(part) == sum(Idents(cells) == first))
