# Saves the first 50,000 cells of a folder of Cell Ranger samples as a processed Seurat object, if that is not there
# yet. Prints the object's size in memory, and the seconds that readRDS takes.
suppressMessages(library(Seurat))
given <- commandArgs(trailingOnly = TRUE)
if (!file.exists(given[2])) {
  folders <- dirname(list.files(given[1], "matrix.mtx", recursive = TRUE, full.names = TRUE))
  counts <- Read10X(setNames(folders, paste0("s", seq_along(folders))))
  cells <- CreateSeuratObject(counts[, seq_len(min(50000, ncol(counts)))])
  cells <- NormalizeData(cells, verbose = FALSE)
  cells <- FindVariableFeatures(cells, nfeatures = 3500, verbose = FALSE)
  cells <- ScaleData(cells, verbose = FALSE)
  cells <- RunPCA(cells, features = head(VariableFeatures(cells), 300), npcs = 10, verbose = FALSE)
  cells <- FindNeighbors(cells, dims = 1:10, verbose = FALSE, n.trees = 5)
  saveRDS(cells, given[2])
  rm(cells, counts)
  invisible(gc())
}
seconds <- system.time(cells <- readRDS(given[2]))[["elapsed"]]
cat(sprintf('{"seconds": %f, "bytes": %.0f, "cells": %d}\n', seconds, as.numeric(object.size(cells)), ncol(cells)))
