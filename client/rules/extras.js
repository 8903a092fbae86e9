export { hearsay } from "./sealed/hearsay.js";
export { seamsFor, tidyRules, whyRulesRefused } from "./variants/index.js";
