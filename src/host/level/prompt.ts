/** What the model is told about the level. */
import type { ArmedLevel, Banner } from "./fold.ts";

/** A host whose pool is smaller than the fan-out fails the whole script, so there the outline goes in batches. */
function fanOut(width: number): string {
  if (width === Infinity) return "const all=(xs,f)=>parallel(xs.map(x=>()=>f(x)))";
  return `const all=async(xs,f)=>{const r=[];for(let i=0;i<xs.length;i+=${width})r.push(...await parallel(xs.slice(i,i+${width}).map(x=>()=>f(x))));return r}`;
}

const HELPERS = `const out={confirmed:[],refuted:[],unchecked:[]},seen=new Set(),S={type:'string'}
const ask=(label,q,properties)=>agent(args.task+'\\n'+q,{label,schema:{type:'object',properties,required:Object.keys(properties)}})
const list=(label,q)=>ask(label,q,{items:{type:'array',items:S},complete:{type:'boolean'}})
const find=async a=>{const r=await list(a,'List findings on: '+a+'. Skip: '+JSON.stringify([...seen]))
 for(const f of r?.items??[])seen.add(f)
 if(!r?.complete)out.unchecked.push({angle:a});return r?.complete}
const refute=async f=>{const r=await ask('refute: '+f,'Try to refute: '+f,{verdict:{...S,enum:Object.keys(out)},why:S})
 out[r?.verdict??'unchecked'].push({finding:f,why:r?.why??'agent failed'})}`;

const METHODS: Record<ArmedLevel, { readonly method: string; readonly script: string }> = {
  high: {
    method: "Effort: HIGH. Take 3-5 independent angles, then try to refute each finding.",
    script: `await all(args.angles,find)
await all([...seen],refute)
return out`,
  },
  ultra: {
    method:
      "Effort: ULTRA. Search 6-10 angles in rounds until two in a row find nothing new, try to refute each finding, then check completeness.",
    script: `let quiet=0
for(let round=0;quiet<2&&round<6;round++){const n=seen.size,ok=await all(args.angles,find)
 if(!ok.some(Boolean))break
 quiet=ok.every(Boolean)&&seen.size==n?quiet+1:0}
if(quiet<2)out.unchecked.push({gap:'rounds did not converge'})
await all([...seen],refute)
const c=await list('completeness','List what this result misses: '+JSON.stringify(out))
for(const gap of [...c?.items??[],...c?.complete?[]:['completeness check failed']])out.unchecked.push({gap})
return out`,
  },
};

function block(level: ArmedLevel, tool: string, width: number): string {
  const { method, script } = METHODS[level];
  return `[ultracode: ${level}] By setting this level the user has explicitly asked you to use the ${tool} tool. If the turn is trivial, just answer.
${method}${width === Infinity ? "" : ` Run at most ${width} agents at once.`}
A failed agent returns null: that is unchecked, never "nothing found" or "confirmed". Tell the user what is unchecked.
Adapt this outline, with args {task, angles}:
\`\`\`js
${fanOut(width)}
${HELPERS}
${script}
\`\`\``;
}

/** `width` is how many workflow agents the host can run at once without failing. */
export function bannerText(banner: Banner, tool: string, width: number): string {
  switch (banner.form) {
    case "block":
      return block(banner.level, tool, width);
    case "reminder":
      return `[ultracode: ${banner.level}] Still on: the user asks for a workflow by the method given earlier, unless this turn is trivial.`;
    case "ended":
      return "Ultracode mode has ended. Its earlier authorisation is withdrawn, and this turn authorises no workflow run.";
    case "suspended":
      return "Ultracode mode is suspended. Its earlier instructions do not apply until they are stated again.";
  }
}
