/** What scripts/playground/data.ts gathers when the page is built. */
declare module "playground:data" {
  const data: import("./examples.ts").PageData;
  export default data;
}
