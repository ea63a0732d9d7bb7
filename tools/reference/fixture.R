# What the R scripts share. They run in the checkout.
fixtures <- "tests/fixtures"
real <- "../shared/data/formats"

simulated_counts <- function() {
  table <- read.csv(file.path(fixtures, "formats/genes_by_cells.csv"), row.names = 1, check.names = FALSE)
  methods::as(Matrix::Matrix(as.matrix(table) * 1.0, sparse = TRUE), "CsparseMatrix")
}

# tools/reference/containers.py has the same.
simulated_facts <- function(cells) {
  place <- seq_along(cells) - 1
  list(
    columns = data.frame(
      stage = factor(c("early", "middle", "late")[place %% 3 + 1], c("early", "middle", "late", "unused")),
      share = ifelse(place == 1, NA, place / 8),
      passed = ifelse(place == 2, NA, place %% 2 == 0),
      place = ifelse(place == 0, "Zürich", "Köln"),
      seurat_clusters = factor(place %% 3),
      row.names = cells
    ),
    map = matrix(c(place, -place / 2), ncol = 2, dimnames = list(cells, c("umap_1", "umap_2"))),
    antibodies = matrix(c(place + 1, rep(7, length(place))), 2, byrow = TRUE, dimnames = list(c("CD3", "CD19"), cells))
  )
}

read_any <- function(path) {
  if (grepl("rds$", path, ignore.case = TRUE)) readRDS(path) else get(load(path)[1])
}

# One case of tests/cli/formats.test.ts. A column is its number of different values, and of cells with one.
case_of <- function(path, counts, columns = list(), flags = character()) {
  known <- lapply(as.list(columns), function(values) values[!is.na(values) & as.character(values) != ""])
  described <- sprintf('"%s":[%d,%d]', names(known), lengths(lapply(known, unique)), lengths(known))
  sprintf(
    '{"inputs":["%s"],"flags":[%s],"cells":%d,"genes":%d,"total":%.17g,"columns":{%s}}',
    sub(paste0(real, "/"), "", path, fixed = TRUE), paste(sprintf('"%s"', flags), collapse = ","),
    ncol(counts), nrow(counts), sum(counts), paste(described, collapse = ",")
  )
}

write_cases <- function(name, cases) {
  writeLines(c('{"cases":[', paste(cases, collapse = ",\n"), "]}"), file.path(fixtures, paste0(name, ".json")))
}
