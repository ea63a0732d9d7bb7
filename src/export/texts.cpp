#include "export/export.hpp"

namespace cellproof {
namespace {

constexpr const char* scriptPreamble = R"py("""A Cellproof study, repeated in Scanpy.

Usage: python analysis.py [INPUT...]

Without INPUT, it starts from the filtered counts in the study's result.h5ad beside it. That always works.
With INPUT, it also repeats the reading and filtering. INPUT is a Cell Ranger folder, an .h5, .h5ad or .loom file, or a
CSV or TSV table of numbers. Give several samples in order of name, or the folder or archive that holds them.
The result is written to analysis.h5ad. Needs: pip install scanpy igraph

Cells and components should match Cellproof's. Clusters and maps will be alike but not equal, as the random streams
differ. Comments mark where a step stands in for one that Scanpy lacks. Whether to integrate is as Cellproof decided.
Not repeated here: stability reruns, evidence cards, the technical baseline, names, your edits of the clusters,
selections, gene sets, pseudotime, the comparison of conditions, and the scores against a key.
"""

import bz2
import glob
import gzip
import io
import lzma
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import anndata as ad
import h5py
import numpy as np
import pandas as pd
import scanpy as sc
from scipy.io import mmread
from scipy.sparse import csr_matrix, vstack
from sklearn import cluster, manifold, metrics, mixture
)py";

std::string scanpyScript(const Study& study, const PlanName& plan, const Seeds& seeds, const Space& /*ready*/) {
    const model::Summary summary = summaryOf(study);
    Script script{summary};
    script.add(scriptPreamble);
    if (summary.simulated)
        script.add("# The cells are simulated, so there is no input file: this only shows the steps.");
    if (summary.exploratory) script.add("# Exploratory: the study was changed after its key was opened.");
    script.add("STUDY = $\nPLAN = $\nFREEZE = $\nSAMPLES = $\nSEED = $",
               {titleOf(study), plan.name(), summary.freeze.empty() ? Json() : toJson(summary.freeze),
                *study.seal().levelsOf("sample"), seeds.seed()});
    study.fill(script);
    script.add("\ndata.write_h5ad(\"analysis.h5ad\")");
    return script.content;
}

std::string methodsFile(const Study& study, const Space& /*ready*/) {
    const model::Summary summary = summaryOf(study);
    const MethodsText methods = methodsOf(study, summary);
    std::string text = methods.paragraph + (methods.references.empty() ? "\n" : "\n\nReferences\n");
    for (const std::string& reference : methods.references) text += reference + "\n";
    return text;
}

std::string fileText(const Json& value) {
    return jsonText(value, 2) + "\n";
}

std::vector<model::File> describeFiles(const Study& study) {
    std::vector<model::File> files;
    for (const Catalogue::File& file : study.catalogue().files()) {
        if (file.listed) files.push_back({file.name, file.offer, file.ready(study)});
    }
    return files;
}

}  // namespace

MethodsText methodsOf(const Study& study, const model::Summary& summary) {
    MethodsText text{summary};
    study.fill(text);
    if (summary.exploratory) {
        text.say("The analysis was changed after the labels were seen, so its results are exploratory");
    } else if (study.frozen()) {
        text.say(std::string("The analysis was frozen") + (study.keyOpen() ? " before the labels were opened" : "") +
                 " (SHA-256 " + summary.freeze + ")");
    }
    std::ranges::sort(text.references, {}, lowerCase);
    return text;
}

void addTexts(Catalogue& catalogue) {
    catalogue.file({.place = 20, .name = "methods.txt", .offer = "A methods paragraph, with citations", .shared = true},
                   methodsFile);
    catalogue.file({.place = 30, .name = "analysis.py", .offer = "The same steps as a Scanpy script", .shared = true},
                   scanpyScript);
    catalogue.file({.place = 90, .name = "summary.json", .offer = "Every number and finding"},
                   [](const Study& study, const Source& /*open*/) { return fileText(toJson(summaryOf(study))); });
    catalogue.file({.place = 100, .name = "plan.json", .shared = true, .listed = false},
                   [](const Study& study) { return fileText(study.plan().json()); });
    catalogue.file({.place = 110,
                    .name = "freeze.json",
                    .shared = true,
                    .ready = [](const Study& study) { return study.frozen().has_value(); }},
                   [](const Study& study) {
                       return study.frozen() ? Answer(fileText(study.frozen()->content)) : NoAnswer::notYet;
                   });
    catalogue.query("files", describeFiles);
    catalogue.query("settings", [](const Study& study) { return jsonText(study.plan().rules()); });
}

}  // namespace cellproof
