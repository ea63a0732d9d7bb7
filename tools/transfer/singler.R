# Rscript singler.R FOLDER: labels the cells of study.mtx after reference.mtx and labels.txt, with each of SingleR's two
# usual ways to find markers. Prints a line for each: its seconds, and then the labels, between tabs.
suppressMessages({
  library(Matrix)
  library(SingleR)
})
setwd(commandArgs(trailingOnly = TRUE)[1])
logged <- function(file) {
  counts <- as(t(readMM(file)), "CsparseMatrix")
  counts@x <- log2(1 + counts@x / rep(colSums(counts) / mean(colSums(counts)), diff(counts@p)))
  rownames(counts) <- seq_len(nrow(counts))
  counts
}
reference <- logged("reference.mtx")
study <- logged("study.mtx")
for (method in c("classic", "wilcox")) {
  seconds <- system.time(found <- SingleR(study, reference, readLines("labels.txt"), de.method = method))[["elapsed"]]
  writeLines(paste(c(seconds, found$labels), collapse = "\t"))
}
