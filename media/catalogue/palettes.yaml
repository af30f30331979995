# Palettes. MPL works out each one's light and dark colours from its seed, its harmony rule and the cast of its greys.

- id: indigo-desk
  name: Indigo desk
  seed: '#4f46c8'
  harmony: analogous
  neutral: cool
  suits: Project trackers and team SaaS where a blue-violet action must stay apart from every status colour.
  avoid: Products that need to stand out from other software start-ups.

- id: oxblood
  name: Oxblood red
  seed: '#7b1e2b'
  harmony: complementary
  neutral: warm
  suits: Literary magazines, essays and paid newsletters; reads as cloth binding on cream paper.
  avoid: Forms with many errors, whose red sits close to it.

- id: taxi-yellow
  name: Taxi yellow
  seed: '#ffc61a'
  harmony: triadic
  neutral: pure
  suits: Ride hailing, creator tools and loud indie brands; black text on it reads in sunlight.
  avoid: Screens full of warnings, and thin icons in the main colour.
