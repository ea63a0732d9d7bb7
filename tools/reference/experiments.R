# Saves the simulated data set as Bioconductor does, and notes what it finds in the real files.
# Needs Debian's r-bioc-singlecellexperiment.
suppressMessages(library(SingleCellExperiment))
source("tools/reference/fixture.R")
counts <- simulated_counts()
facts <- simulated_facts(colnames(counts))
columns <- DataFrame(facts$columns)
columns$place <- Rle(iconv(columns$place, "UTF-8", "latin1"))
cells <- SingleCellExperiment(
  list(logcounts = log1p(counts / 3), counts = DelayedArray::DelayedArray(counts)),
  colData = columns,
  reducedDims = list(UMAP = facts$map, PCA = cbind(facts$map, 1)),
  altExps = list(ADT = SummarizedExperiment(list(counts = facts$antibodies)))
)
saveRDS(cells, file.path(fixtures, "containers/experiment.rds"))
saveRDS(SummarizedExperiment(list(counts = counts[1:4, 1:3]), colData = columns[1:3, c(1, 4)]),
  "tests/fuzz/cases/r_data/good-experiment",
  compress = FALSE
)

if (dir.exists(real)) {
  write_cases("real_experiments", vapply(Sys.glob(file.path(real, "sce/*")), function(path) {
    cells <- suppressWarnings(updateObject(read_any(path)))
    name <- c(intersect("counts", assayNames(cells)), 1)[1]
    case_of(path, if (name == "1") assay(cells) else assay(cells, name), colData(cells))
  }, ""))
}
