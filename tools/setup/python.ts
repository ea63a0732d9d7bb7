import { join } from "node:path";
import { condaEnvironment } from "./toolchain.ts";

/** The path of ruff or mypy. NumPy is there for its types. */
export async function pythonChecker(name: "ruff" | "mypy"): Promise<string> {
  return join(await condaEnvironment("python-checkers", ["ruff=0.16.9", "mypy=1.20.0", "numpy=2.5.4"]), "bin", name);
}

/** A Python with the peers that make our reference values. */
export async function referencePython(): Promise<string> {
  const packages = ["scanpy=1.12.4", "scikit-learn=1.9.1", "scipy=1.18.1", "python-igraph=1.0.0", "umap-learn=0.5.12"];
  return join(await condaEnvironment("reference", packages), "bin", "python");
}

/** A Python that writes MuData, zarr and workbooks. */
export async function containersPython(): Promise<string> {
  const packages = ["mudata=0.3.10", "anndata=0.13.4", "zarr=3.4.1", "openpyxl=3.1.5"];
  return join(await condaEnvironment("containers", packages), "bin", "python");
}

export async function seuratRscript(): Promise<string> {
  return join(await condaEnvironment("seurat", ["r-seurat=5.5.1", "r-seuratobject=5.4.0"]), "bin", "Rscript");
}
