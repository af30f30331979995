// Chooses the prompt layers for some work: its domain, subdomain, task type and language.

export interface LayerClues {
  /** The task's or the phase's own words. */
  words: string;
  files: string[];
  /** The text of the project's manifests. */
  manifests: string;
}

type Signs = Record<string, { files?: RegExp; words?: RegExp; uses?: RegExp }>;

const DOMAINS: Signs = {
  test: {
    files: /(^|\/)(tests?|e2e|__tests__)\/|[._](test|spec)\./,
    words: /\b(coverage|flaky|(write|add) (\w+ )?tests)\b/,
  },
  infra: {
    files: /dockerfile|compose\.ya?ml$|\.github\/|gitlab-ci|\.tf$|(^|\/)(k8s|helm|deploy)\//,
    words: /\b(docker\w*|kubernetes|terraform|ci|deploy\w*)\b/,
  },
  db: {
    files: /(^|\/)(db|database|migrations?|repositor(y|ies))[/.]|\.(sql|prisma)$/,
    words: /\b(database|sql|postgres\w*|mongo\w*|prisma|drizzle|column)\b/,
  },
  ai: {
    files: /(^|\/)(llm|ai|prompts?|agents?|embeddings?)[/.]/,
    words: /\b(llm|embeddings?|rag|openai|anthropic|langchain|chatbot)\b/,
  },
  api: {
    files: /(^|\/)(api|routes?|routers?|controllers?|handlers?|resolvers?|middlewares?|server)[/.]/,
    words: /\b(api|endpoints?|routes?|graphql|trpc|websockets?|oauth|middleware)\b/,
  },
  ui: {
    files: /\.(tsx|jsx|vue|svelte|s?css|html)$|(^|\/)components?\//,
    words: /\b(ui|buttons?|components?|modal|layout|css|screen)\b/,
  },
  algorithm: {
    files: /(^|\/)algorithms?\//,
    words: /\b(algorithms?|heap|trie|graph|sorting|complexity|solver|data structure|linked list)\b/,
  },
};

/** Within a domain, the first that fits. A library counts only where the project uses it. */
const SUBDOMAINS: Record<string, Signs> = {
  ai: {
    langchain: { uses: /langchain/ },
    'vercel-ai': { uses: /"ai"|@ai-sdk\// },
    'raw-sdk': { uses: /openai|anthropic|genai/ },
  },
  algorithm: {
    optimization: { words: /\b(optimi\w+|solver|shortest|minimi\w+|maximi\w+)\b/ },
    'data-structure': { words: /\b(heap|trie|tree|graph|queue|cache|data structure|linked list)\b/ },
  },
  api: {
    websocket: { words: /\b(websockets?|socket\.io)\b/ },
    trpc: { uses: /@trpc\// },
    graphql: { uses: /graphql|apollo/, words: /\bgraphql\b/ },
  },
  db: {
    'orm-prisma': { uses: /prisma/ },
    'orm-drizzle': { uses: /drizzle-orm/ },
    nosql: { uses: /mongo|dynamodb|firestore|redis/ },
  },
  infra: {
    docker: { files: /dockerfile|compose\.ya?ml$/, words: /\bdocker/ },
    cicd: { files: /\.github\/|gitlab-ci/, words: /\b(ci|pipeline)\b/ },
  },
  test: { e2e: { files: /e2e|\.cy\./, words: /\b(e2e|end-to-end|playwright|cypress)\b/ }, unit: { words: /(?:)/ } },
  ui: {
    nextjs: { uses: /"next"/ },
    svelte: { files: /\.svelte$/, uses: /"svelte"/ },
    vue: { files: /\.vue$/, uses: /"vue"/ },
    react: { uses: /"react"/ },
  },
};

const TASK_TYPES: Signs = {
  security: {
    words: /\b(security|vulnerab\w+|xss|csrf|injection|auth(entication|ori[sz]ation)?|oauth|passwords?|permissions?)\b/,
  },
  migration: { words: /\b(migrat\w+|upgrade|port \w+ to)\b/ },
  performance: { words: /\b(performance|slow|faster|speed up|latency|memory (use|leak))\b/ },
  refactor: { words: /\b(refactor\w*|renam\w+|extract|restructure|clean ?up|redesign)\b/ },
  bugfix: { words: /\b((bug|hot)?fix\w*|bugs?|crash\w*|regression|broken)\b/ },
  greenfield: { words: /\b(create|scaffold|from scratch|new (project|package|module|service|app))\b/ },
};

const LANGUAGES: Signs = {
  typescript: { files: /\.([cm]?[jt]sx?|vue|svelte)$/ },
  python: { files: /\.pyi?$/ },
  go: { files: /\.go$/ },
  rust: { files: /\.rs$/ },
  java: { files: /\.java$/ },
};

/** Names of templates, in the order that they are given. */
export function chooseLayers(given: LayerClues): string[] {
  const words = given.words.slice(0, 4000).toLowerCase();
  const all = given.files.map((file) => file.toLowerCase());
  // Most work has tests beside it, which says nothing of its domain.
  const product = all.filter((file) => !DOMAINS.test?.files?.test(file));
  const files = product.length > 0 ? product : all;
  const weigh = ([, signs]: [string, Signs[string]]): number =>
    files.filter((file) => signs.files?.test(file)).length +
    Number(signs.words?.test(words) ?? 0) +
    Number(signs.uses?.test(given.manifests) ?? 0);
  const first = (signs: Signs = {}): string | undefined => Object.entries(signs).find((entry) => weigh(entry) > 0)?.[0];
  const best = (signs: Signs): string | undefined =>
    first(Object.fromEntries(Object.entries(signs).sort((one, other) => weigh(other) - weigh(one))));

  const domain = best(DOMAINS) ?? 'general';
  const chosen = { domain, subdomain: first(SUBDOMAINS[domain]), task: first(TASK_TYPES), language: best(LANGUAGES) };
  return Object.entries(chosen).flatMap(([layer, name]) => (name === undefined ? [] : [`layers/${layer}/${name}`]));
}
