declare module "virtual:examples" {
  const examples: Record<string, import("./Examples").Example>;
  export default examples;
}
