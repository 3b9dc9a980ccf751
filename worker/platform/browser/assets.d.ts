/** The address of a file that the build ships as it is. */
declare module "*.wasm?url" {
  const url: string;
  export default url;
}
