/** The linter's rules for the host's structure: the order of its layers, and no mutable value at module level. */
import { dirname, relative, resolve, sep } from "node:path";
import type { Context, ESTree, Plugin, Rule } from "@oxlint/plugins";

/** A file may import from its own folder and from any later layer. Folders in one layer do not know each other. */
const LAYERS = [
  ["index.ts"],
  ["hooks.ts"],
  ["commands"],
  ["fix"],
  ["level", "ultra", "review"],
  ["workflow"],
  ["turn"],
  ["agents"],
  ["run"],
  ["budget"],
  ["access"],
  ["git"],
  ["log"],
  ["config.ts"],
  ["harness"],
  ["text"],
  ["protocol.ts"],
  ["protocol"],
];

/** The folder or file at the top of `src/host` that holds a path. */
const partOf = (path: string): string | undefined =>
  path.split(`${sep}src${sep}host${sep}`)[1]?.split(sep)[0];
const layerOf = (part: string | undefined): number => LAYERS.findIndex((parts) => parts.includes(part ?? ""));

const layers: Rule = {
  create(context) {
    const own = partOf(context.filename);
    const check = ({ source }: { source?: ESTree.Expression | null }): void => {
      if (source?.type !== "Literal" || typeof source.value !== "string" || !source.value.startsWith("."))
        return;
      const path = resolve(dirname(context.filename), source.value);
      const other = partOf(path);
      if (other === own || layerOf(other) > layerOf(own)) return;
      context.report({ node: source, message: `${own} may not import ${relative(context.cwd, path)}.` });
    };
    return {
      Program(node) {
        if (layerOf(own) < 0) context.report({ node, message: `${own} is in no layer.` });
      },
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

const MUTATORS: ReadonlySet<string> = new Set(
  "add set delete clear push pop shift unshift splice sort reverse fill".split(" "),
);

/** Whether this use of a variable writes to it, or to anything inside it. */
function isWrite(use: ESTree.Node): boolean {
  const { parent } = use;
  switch (parent?.type) {
    case "MemberExpression": {
      const isCalled = parent.parent.type === "CallExpression" && parent.parent.callee === parent;
      const mutates = isCalled && parent.property.type === "Identifier" && MUTATORS.has(parent.property.name);
      return parent.object === use && (mutates || isWrite(parent));
    }
    case "AssignmentExpression":
      return parent.left === use;
    case "UnaryExpression":
      return parent.operator === "delete";
    default:
      return parent?.type === "UpdateExpression";
  }
}

function isMutable({ sourceCode }: Context, declarator: ESTree.VariableDeclarator): boolean {
  const { id, init } = declarator;
  const isInstance = init?.type === "NewExpression" && sourceCode.getText(init.callee) !== "RegExp";
  if (isInstance && !/:\s*Readonly/.test(sourceCode.getText(id))) return true;
  return sourceCode
    .getDeclaredVariables(declarator)
    .some(({ references }) => references.some(({ identifier }) => isWrite(identifier)));
}

const noModuleState: Rule = {
  create: (context) => ({
    VariableDeclaration(node) {
      if (node.parent.type !== "Program" && node.parent.type !== "ExportNamedDeclaration") return;
      if (node.kind === "const" && !node.declarations.some((each) => isMutable(context, each))) return;
      const message = "Make this a field of its owner, or give a constant table a Readonly type.";
      context.report({ node, message });
    },
    PropertyDefinition(node) {
      if (node.static) context.report({ node, message: "A static field is state at module level." });
    },
  }),
};

export default {
  meta: { name: "structure" },
  rules: { layers, "no-module-state": noModuleState },
} satisfies Plugin;
