export const STORE_SETTINGS = ["redisUrl", "namespace"] as const;

export const CATALOG_OPTION = { "--in <catalog>": "which catalog, if Redis holds several" };
export const CORRECTION_OPTIONS = { ...CATALOG_OPTION, "--note <text>": "why, for namedrop correction list" };

export interface CatalogOption {
  in?: string;
}

export interface CorrectionOptions extends CatalogOption {
  note?: string;
}
