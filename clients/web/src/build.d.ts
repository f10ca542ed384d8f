declare const __VERSION__: string;

declare module "virtual:games" {
  const catalogue: import("./protocol").GameInfo[];
  export default catalogue;
}
