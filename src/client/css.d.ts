/** The build turns an imported style sheet into its text, because DSH loads one script for each plugin and nothing else. */
declare module "*.css" {
  const text: string;
  export default text;
}
