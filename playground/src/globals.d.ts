// What build.js provides.

/** The texts of each example, by its name and then by path. */
declare const EXAMPLES: Record<string, Record<string, string>>;

declare module "*_bg.wasm" {
  const url: string;
  export default url;
}
