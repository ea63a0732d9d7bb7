"""edgeR, limma and SciPy on simulated sums of four donors in two conditions.

Needs Rscript with limma and edgeR, which Debian packages as r-bioc-limma and r-bioc-edger.
"""

import numpy as np
from scipy import stats

from reference.fixture import printed_by_r, write

SCRIPT = """
treated <- rep(0:1, each = 4)
donor <- factor(rep(1:4, 2))
keep <- filterByExpr(sums, group = treated)
strong <- calcNormFactors(DGEList(sums[keep, ]))
show("genes", which(keep) - 1)
show("sizes", strong$samples$lib.size * strong$samples$norm.factors)
cells <- sums[1:8, ] + 0.5
logits <- qlogis(t(t(cells) / colSums(cells)))
designs <- list(unpaired = model.matrix(~treated), paired = model.matrix(~ treated + donor))
for (name in names(designs)) {
  fit <- eBayes(lmFit(voom(strong, designs[[name]]), designs[[name]]))
  show(paste0(name, "_fold"), fit$coefficients[, 2])
  show(paste0(name, "_t"), fit$t[, 2])
  shares <- eBayes(lmFit(logits, designs[[name]]))$p.value[, 2]
  show(paste0(name, "_share_p"), shares)
  show(paste0(name, "_share_adjusted_p"), p.adjust(shares, "BH"))
}
"""

rng = np.random.default_rng(6)
GENES = 300
donors = np.tile(rng.lognormal(0, 0.25, (4, GENES)), (2, 1))
noise = rng.lognormal(0, rng.uniform(0.05, 0.4, GENES), (8, GENES))
means = rng.lognormal(3.5, 1.6, GENES) * rng.lognormal(0, 0.5, (8, 1)) * donors * noise
means[4:, ::10] *= 4
sums = rng.poisson(means)

write(
    "treatment",
    {
        "sums": sums,
        **printed_by_r(SCRIPT, sums),
        "unpaired_plain_p": stats.ttest_ind(sums[4:, :20], sums[:4, :20]).pvalue,
        "paired_plain_p": stats.ttest_rel(sums[4:, :20], sums[:4, :20]).pvalue,
    },
)
