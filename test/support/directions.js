/** Three directions for one product, as a planner would propose them. */
const sample = {
  product: 'Ledgerly',
  headline: 'Get paid for this month’s work',
  action: 'New invoice',
  field: 'Client name',
  things: 'invoices',
  examples: ['Shop fit-out, £2,400', 'Logo refresh, £850', 'March retainer, £1,200'],
};

export const DIRECTIONS = [
  {
    name: 'Calm desk',
    why: 'Freelancers send invoices between other jobs, so nothing here asks for attention but the next step. It gives up some character.',
    style: 'quiet-workspace',
    palette: 'indigo-desk',
    fonts: 'inter-alone',
    sample,
  },
  {
    name: 'Letterhead',
    why: 'An invoice stands for its sender. This looks like good stationery, and fits fewer rows on a screen.',
    style: 'editorial',
    palette: 'oxblood',
    fonts: 'fraunces-source-sans',
    sample,
  },
  {
    name: 'Pay me',
    why: 'Chasing money feels awkward. A loud, plain voice makes it feel normal, though it may put off formal clients.',
    style: 'neo-brutalist',
    palette: 'taxi-yellow',
    fonts: 'space-grotesk-work-sans',
    sample,
  },
];
