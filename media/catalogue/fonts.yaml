# Font pairings. typefaces.yaml has each family's licence and fallback stack.

- id: inter-alone
  name: Inter throughout
  heading: Inter
  headingWeight: 600
  body: Inter
  mono: JetBrains Mono
  look: A neutral screen sans with tall lower case and tabular figures, clear at 13px.
  suits: SaaS, dashboards and admin tools where type should go unnoticed.
  avoid: Brands that need a voice; it is the default of half the web.

- id: fraunces-source-sans
  name: Fraunces and Source Sans 3
  heading: Fraunces
  headingWeight: 600
  body: Source Sans 3
  mono: Source Code Pro
  look: A soft, slightly wonky old-style serif over a plain humanist sans.
  suits: Newsletters, food, craft and independent shops that want warmth with authority.
  avoid: Headings under 20px, where its quirks turn to noise.

- id: space-grotesk-work-sans
  name: Space Grotesk and Work Sans
  heading: Space Grotesk
  headingWeight: 700
  body: Work Sans
  mono: Space Mono
  look: Headings with the odd angles of a monospace, over a wide, easy grotesque.
  suits: Indie software, creator tools and hackathons.
  avoid: Narrow columns and conservative buyers.
