"""limma's camera, and its fit with a covariate, on simulated sums in which blocks of genes vary together.

Needs Rscript with limma and edgeR.
"""

import numpy as np

from reference.fixture import printed_by_r, write

SCRIPT = """
treated <- rep(0:1, each = 5)
donor <- factor(rep(1:5, 2))
batch <- factor(c(0, 0, 0, 1, 2, 0, 1, 1, 2, 2))
strong <- calcNormFactors(DGEList(sums))
sets <- lapply(0:19, function(set) set * 20 + 1:(10 + set))
designs <- list(
  unpaired = model.matrix(~treated), paired = model.matrix(~ donor + treated),
  unpaired_batch = model.matrix(~ batch + treated), paired_batch = model.matrix(~ donor + batch + treated)
)
for (name in names(designs)) {
  design <- designs[[name]]
  levels <- voom(strong, design)
  fit <- eBayes(lmFit(levels, design))
  show(paste0(name, "_fold"), fit$coefficients[, "treated"])
  show(paste0(name, "_t"), fit$t[, "treated"])
  show(paste0(name, "_p"), camera(levels, sets, design, inter.gene.cor = NA, sort = FALSE)$PValue)
  plain <- camera(log2(sums), sets, design, inter.gene.cor = NA, sort = FALSE)
  show(paste0(name, "_plain_p"), plain$PValue * ifelse(plain$Direction == "Up", 1, -1))
}
ranked <- cameraPR(log2(sums[, 6] / sums[, 1]), sets, sort = FALSE)
show("ranked_p", ranked$PValue)
show("ranked_adjusted_p", ranked$FDR)
"""

rng = np.random.default_rng(4)
GENES = 420
donors = np.tile(rng.lognormal(0, 0.15, (5, GENES)), (2, 1))
blocks = np.repeat(rng.lognormal(0, 0.1, (10, GENES // 20)), 20, axis=1)
noise = rng.lognormal(0, rng.uniform(0.1, 0.3, GENES), (10, GENES))
means = (40 + rng.lognormal(4.5, 1, GENES)) * rng.lognormal(0, 0.2, (10, 1)) * donors * blocks * noise
means[5:, 100:120] *= 2
means[5:, 200:220] /= 2
sums = rng.poisson(means)
write("camera", {"sums": sums, **printed_by_r(SCRIPT, sums)})
