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

- id: geist-alone
  name: Geist throughout
  heading: Geist
  headingWeight: 600
  body: Geist
  mono: Geist Mono
  look: A tight Swiss-style sans with a monospace drawn to match.
  suits: Developer platforms that mix prose, commands and ids in a line.
  avoid: Warm or handmade subjects.

- id: plex-sans
  name: IBM Plex Sans throughout
  heading: IBM Plex Sans
  headingWeight: 600
  body: IBM Plex Sans
  mono: IBM Plex Mono
  look: An engineered grotesque with squared curves and a serifed capital I.
  suits: Enterprise data tools, industrial software and technical consoles.
  avoid: Playful consumer apps.

- id: plex-serif-sans
  name: IBM Plex Serif and IBM Plex Sans
  heading: IBM Plex Serif
  headingWeight: 500
  body: IBM Plex Sans
  mono: IBM Plex Mono
  look: A crisp, technical serif over the sans that shares its skeleton.
  suits: Research reports, white papers and engineering blogs.
  avoid: Small mobile headings, where the two blur together.

- id: public-sans
  name: Public Sans throughout
  heading: Public Sans
  headingWeight: 700
  body: Public Sans
  mono: Roboto Mono
  look: A strict, plain sans made for government sites.
  suits: Public services, tax and benefit forms.
  avoid: Entertainment and fashion.

- id: atkinson
  name: Atkinson Hyperlegible throughout
  heading: Atkinson Hyperlegible
  headingWeight: 700
  body: Atkinson Hyperlegible
  mono: JetBrains Mono
  look: Letters drawn to be unlike each other, so that 1, l and I or 0 and O cannot be confused.
  suits: Low-vision and older readers, medication lists and reference codes.
  avoid: Designs that need many weights; it has regular and bold.

- id: lexend
  name: Lexend throughout
  heading: Lexend
  headingWeight: 600
  body: Lexend
  mono: Fira Code
  look: Wide, simple shapes with generous spacing.
  suits: Reading practice, adult literacy and study aids.
  avoid: Tables and narrow columns; it runs wide and has no italic.

- id: noto-sans
  name: Noto Sans throughout
  heading: Noto Sans
  headingWeight: 700
  body: Noto Sans
  mono: Noto Sans Mono
  look: An even humanist sans with sister families for nearly every script.
  suits: International products translated into many languages.
  avoid: A distinctive brand voice.

- id: noto-japanese
  name: Noto Serif JP and Noto Sans JP
  heading: Noto Serif JP
  headingWeight: 600
  body: Noto Sans JP
  mono: M PLUS 1 Code
  look: Mincho headings over gothic text, with matching Latin.
  suits: Japanese publishing, culture and shops.
  avoid: Slow connections, unless the files are split by character range.

- id: noto-chinese
  name: Noto Sans SC throughout
  heading: Noto Sans SC
  headingWeight: 700
  body: Noto Sans SC
  mono: Noto Sans Mono
  look: An even-stroked sans for Simplified Chinese with Latin to match.
  suits: Chinese apps and bilingual business tools.
  avoid: Traditional Chinese or Japanese text, whose character forms differ.

- id: korean-plex
  name: IBM Plex Sans KR and Noto Sans KR
  heading: IBM Plex Sans KR
  headingWeight: 600
  body: Noto Sans KR
  mono: Nanum Gothic Coding
  look: Squared Hangul headings over a neutral text face.
  suits: Korean services, fintech and commerce.
  avoid: Pages that cannot afford two large font downloads.

- id: arabic-cairo
  name: Cairo and Noto Naskh Arabic
  heading: Cairo
  headingWeight: 700
  body: Noto Naskh Arabic
  mono: Noto Sans Mono
  look: Kufi-based headings over a traditional Naskh for reading.
  suits: Arabic news, education and right-to-left public services.
  avoid: Tight line heights; Naskh needs about 1.8.

- id: hebrew-ruhl
  name: Frank Ruhl Libre and Heebo
  heading: Frank Ruhl Libre
  headingWeight: 700
  body: Heebo
  mono: Noto Sans Mono
  look: The classic Hebrew book face over a clean Hebrew and Latin sans.
  suits: Hebrew publishing and bilingual right-to-left sites.
  avoid: Designs that rely on italics.

- id: devanagari-mukta
  name: Poppins and Mukta
  heading: Poppins
  headingWeight: 600
  body: Mukta
  mono: Noto Sans Mono
  look: Round geometric headings over a compact humanist text, both with Devanagari.
  suits: Hindi and Marathi consumer apps that mix in English.
  avoid: Line heights under 1.5, which clip vowel marks.

- id: thai-sarabun
  name: Kanit and Sarabun
  heading: Kanit
  headingWeight: 600
  body: Sarabun
  mono: Noto Sans Mono
  look: Modern loopless Thai headings over looped text, which is easier at length.
  suits: Thai shops, schools and official forms.
  avoid: Fixed-height rows that cut stacked tone marks.

- id: pt-cyrillic
  name: PT Serif and PT Sans
  heading: PT Serif
  headingWeight: 700
  body: PT Sans
  mono: PT Mono
  look: A sturdy serif and a narrowish sans designed for Cyrillic first.
  suits: Cyrillic news, reference and regional government.
  avoid: Fine steps of weight; each has two.

- id: roboto
  name: Roboto throughout
  heading: Roboto
  headingWeight: 500
  body: Roboto
  mono: Roboto Mono
  look: The compact, mechanical sans that Android users already read.
  suits: Android companions and Material-style apps.
  avoid: Looking unlike a system app.

- id: source-docs
  name: Source Sans 3 throughout
  heading: Source Sans 3
  headingWeight: 600
  body: Source Sans 3
  mono: Source Code Pro
  look: A slim humanist sans that fits many words on a line and stays open.
  suits: Documentation, help centres and API references.
  avoid: Text under 15px; it looks small for its size.

- id: fira
  name: Fira Sans throughout
  heading: Fira Sans
  headingWeight: 600
  body: Fira Sans
  mono: Fira Code
  look: A lively humanist sans made for cheap phone screens.
  suits: Open-source projects, forums and low-end mobile devices.
  avoid: Luxury.

- id: red-hat
  name: Red Hat Display and Red Hat Text
  heading: Red Hat Display
  headingWeight: 700
  body: Red Hat Text
  mono: Red Hat Mono
  look: One geometric design in separate cuts for large and small sizes.
  suits: Infrastructure and B2B products that share a face between site and console.
  avoid: Literary content.

- id: manrope-inter
  name: Manrope and Inter
  heading: Manrope
  headingWeight: 700
  body: Inter
  mono: JetBrains Mono
  look: Semi-geometric headings with clean numerals over a neutral text.
  suits: Fintech, banking apps and balances shown large.
  avoid: Italic headings, which Manrope lacks.

- id: jakarta
  name: Plus Jakarta Sans throughout
  heading: Plus Jakarta Sans
  headingWeight: 700
  body: Plus Jakarta Sans
  mono: DM Mono
  look: A bright geometric sans with tall letters and open counters.
  suits: Start-up landing pages, HR and onboarding.
  avoid: Dense grids, where its tight word spaces close up.

- id: dm-serif-sans
  name: DM Serif Display and DM Sans
  heading: DM Serif Display
  headingWeight: 400
  body: DM Sans
  mono: DM Mono
  look: A weighty high-contrast serif over a low-contrast geometric.
  suits: Direct-to-consumer shops, property and lifestyle brands.
  avoid: Small or multi-level headings; there is one weight.

- id: outfit-figtree
  name: Outfit and Figtree
  heading: Outfit
  headingWeight: 600
  body: Figtree
  mono: DM Mono
  look: Circular headings over a friendly, plain text face.
  suits: Consumer subscriptions, habit trackers and events.
  avoid: Legal or academic authority.

- id: montserrat-open
  name: Montserrat and Open Sans
  heading: Montserrat
  headingWeight: 700
  body: Open Sans
  mono: Roboto Mono
  look: Wide, sign-painted capitals over a very familiar text face.
  suits: Charities, local businesses and community campaigns.
  avoid: Long headings on phones, and long German words.

- id: jost
  name: Jost throughout
  heading: Jost
  headingWeight: 500
  body: Jost
  mono: Space Mono
  look: Pure circles and sharp points after 1920s German geometry.
  suits: Design shops, architecture and Bauhaus-style museums.
  avoid: Small text; its lower case is short.

- id: sora-inter
  name: Sora and Inter
  heading: Sora
  headingWeight: 600
  body: Inter
  mono: JetBrains Mono
  look: Wide, slightly squared headings with a digital edge.
  suits: AI, crypto and frontier technology.
  avoid: Heritage and care.

- id: space-grotesk-work-sans
  name: Space Grotesk and Work Sans
  heading: Space Grotesk
  headingWeight: 700
  body: Work Sans
  mono: Space Mono
  look: Headings with the odd angles of a monospace, over a wide, easy grotesque.
  suits: Indie software, creator tools and hackathons.
  avoid: Narrow columns and conservative buyers.

- id: bricolage
  name: Bricolage Grotesque and Instrument Sans
  heading: Bricolage Grotesque
  headingWeight: 800
  body: Instrument Sans
  mono: DM Mono
  look: Ink-trapped, irregular headings over a tidy sans.
  suits: Agencies, newsletters and products with opinions.
  avoid: Neutral institutions.

- id: syne
  name: Syne and Work Sans
  heading: Syne
  headingWeight: 700
  body: Work Sans
  mono: Space Mono
  look: Art-school headings that widen as they get bolder.
  suits: Galleries, festivals and experimental portfolios.
  avoid: Long headings and task-driven screens.

- id: archivo-poster
  name: Archivo Black and Archivo
  heading: Archivo Black
  headingWeight: 400
  body: Archivo
  mono: IBM Plex Mono
  look: Dense black headlines over the same grotesque at text weight.
  suits: Posters, streetwear and campaigns.
  avoid: Gentle subjects, and pages with many headings.

- id: unbounded
  name: Unbounded and Manrope
  heading: Unbounded
  headingWeight: 700
  body: Manrope
  mono: JetBrains Mono
  look: Very wide, rounded display letters over a modern sans.
  suits: Music drops, youth brands and launch pages of few words.
  avoid: Headings of more than five words.

- id: oswald-source
  name: Oswald and Source Sans 3
  heading: Oswald
  headingWeight: 600
  body: Source Sans 3
  mono: Roboto Mono
  look: Condensed gothic headlines that fit a long title on a line.
  suits: Sports news, tabloids and event listings.
  avoid: Buttons and labels, where it cramps.

- id: bebas-barlow
  name: Bebas Neue and Barlow
  heading: Bebas Neue
  headingWeight: 400
  body: Barlow
  mono: Roboto Mono
  look: Tall all-capital titles over a softly squared sans.
  suits: Gyms, film titles and streaming.
  avoid: Names and sentences that need lower case.

- id: barlow-condensed
  name: Barlow Condensed and Barlow
  heading: Barlow Condensed
  headingWeight: 600
  body: Barlow
  mono: IBM Plex Mono
  look: Number-plate lettering in a narrow and a normal width.
  suits: Logistics, fleet tracking, scoreboards and timetables.
  avoid: Intimate writing.

- id: overpass
  name: Overpass throughout
  heading: Overpass
  headingWeight: 800
  body: Overpass
  mono: Overpass Mono
  look: Drawn from highway signs, to be read at a glance.
  suits: Maps, transit, wayfinding and kiosks.
  avoid: Long essays.

- id: chakra
  name: Chakra Petch and Exo 2
  heading: Chakra Petch
  headingWeight: 600
  body: Exo 2
  mono: Share Tech Mono
  look: Cut corners and squared bowls, like a vehicle display.
  suits: Esports, sci-fi games and drone controls.
  avoid: Calm or trustworthy tones.

- id: jetbrains-mono
  name: JetBrains Mono throughout
  heading: JetBrains Mono
  headingWeight: 700
  body: JetBrains Mono
  mono: JetBrains Mono
  look: A monospace for everything, so that columns align by themselves.
  suits: Terminal-style tools, logs and changelogs.
  avoid: Long prose, which takes a fifth more room.

- id: mono-headings
  name: IBM Plex Mono and IBM Plex Sans
  heading: IBM Plex Mono
  headingWeight: 500
  body: IBM Plex Sans
  mono: IBM Plex Mono
  look: Typed headings and labels over proportional text.
  suits: Spec sheets, lab notebooks and hardware documentation.
  avoid: Non-technical shoppers.

- id: courier-prime
  name: Courier Prime and Libre Franklin
  heading: Courier Prime
  headingWeight: 700
  body: Libre Franklin
  mono: Courier Prime
  look: Typewriter headings over an American news gothic.
  suits: Screenwriting, zines and investigative dossiers.
  avoid: Polished corporate sites.

- id: pixel
  name: Pixelify Sans and Rubik
  heading: Pixelify Sans
  headingWeight: 600
  body: Rubik
  mono: VT323
  look: Pixel headings over a chunky sans that stays readable.
  suits: Retro games, game jams and emulators.
  avoid: Figures that must not be misread.

- id: nunito
  name: Nunito and Nunito Sans
  heading: Nunito
  headingWeight: 800
  body: Nunito Sans
  mono: DM Mono
  look: Rounded stroke ends in headings, and the same shapes squared off for text.
  suits: Family, pet and friendly health apps.
  avoid: Serious warnings and legal terms.

- id: fredoka-andika
  name: Fredoka and Andika
  heading: Fredoka
  headingWeight: 600
  body: Andika
  mono: Fira Code
  look: Plump headings over letters shaped as children are taught to write them.
  suits: Early readers, children's games and primary schools.
  avoid: Teenagers, who will find it babyish.

- id: baloo
  name: Baloo 2 and Nunito
  heading: Baloo 2
  headingWeight: 700
  body: Nunito
  mono: DM Mono
  look: Heavy, bouncy headings over a rounded text.
  suits: Casual games, sweets and reward schemes.
  avoid: Dense information.

- id: quicksand
  name: Quicksand and Mulish
  heading: Quicksand
  headingWeight: 600
  body: Mulish
  mono: DM Mono
  look: Light rounded geometry over a minimal sans.
  suits: Meditation, sleep and baby tracking.
  avoid: Weights under 500 on dim screens.

- id: hand-notes
  name: Caveat and Karla
  heading: Caveat
  headingWeight: 700
  body: Karla
  mono: Courier Prime
  look: Quick handwriting over a quirky grotesque.
  suits: Whiteboards, scrapbooks and personal recipes.
  avoid: Headings under 24px, and anyone who struggles with joined writing.

- id: fraunces-source-sans
  name: Fraunces and Source Sans 3
  heading: Fraunces
  headingWeight: 600
  body: Source Sans 3
  mono: Source Code Pro
  look: A soft, slightly wonky old-style serif over a plain humanist sans.
  suits: Newsletters, food, craft and independent shops that want warmth with authority.
  avoid: Headings under 20px, where its quirks turn to noise.

- id: playfair-lato
  name: Playfair Display and Lato
  heading: Playfair Display
  headingWeight: 600
  body: Lato
  mono: Source Code Pro
  look: High-contrast headlines over a warm, quiet sans.
  suits: Weddings, restaurants and boutique hotels.
  avoid: Tables of figures; its numerals rise and fall.

- id: bodoni-jost
  name: Bodoni Moda and Jost
  heading: Bodoni Moda
  headingWeight: 500
  body: Jost
  mono: DM Mono
  look: Hairline serifs and vertical stress over a spare geometric.
  suits: Fashion, perfume and luxury editorial.
  avoid: Headings under 28px and low-resolution screens.

- id: cormorant
  name: Cormorant Garamond and Proza Libre
  heading: Cormorant Garamond
  headingWeight: 600
  body: Proza Libre
  mono: Courier Prime
  look: A delicate display Garamond over a calligraphic sans.
  suits: Jewellery, fine wine and classical music.
  avoid: Small sizes, at which it fades.

- id: eb-garamond
  name: EB Garamond throughout
  heading: EB Garamond
  headingWeight: 600
  body: EB Garamond
  mono: Courier Prime
  look: A Renaissance book face with true small capitals.
  suits: Humanities, poetry and digital editions.
  avoid: Controls and text under 18px.

- id: newsreader-franklin
  name: Libre Franklin and Newsreader
  heading: Libre Franklin
  headingWeight: 800
  body: Newsreader
  mono: IBM Plex Mono
  look: Hard gothic headlines over a serif made for news on screens.
  suits: Newspapers, investigations and long reports.
  avoid: App screens with little prose.

- id: literata
  name: Literata throughout
  heading: Literata
  headingWeight: 600
  body: Literata
  mono: Source Code Pro
  look: A sturdy, even serif made for e-books.
  suits: Reading apps, writing tools and serial fiction.
  avoid: Toolbars and dense settings.

- id: baskerville-franklin
  name: Libre Baskerville and Libre Franklin
  heading: Libre Baskerville
  headingWeight: 700
  body: Libre Franklin
  mono: IBM Plex Mono
  look: A wide, formal transitional serif over a plain gothic.
  suits: Law firms, private banks and policy institutes.
  avoid: Casual products and narrow screens.

- id: merriweather
  name: Merriweather and Merriweather Sans
  heading: Merriweather
  headingWeight: 700
  body: Merriweather Sans
  mono: Fira Code
  look: A dark serif with very tall lower case, and its own sans.
  suits: Health advice and patient information for older readers.
  avoid: Airy minimalism.

- id: lora-karla
  name: Lora and Karla
  heading: Lora
  headingWeight: 600
  body: Karla
  mono: DM Mono
  look: A brushed, contemporary serif over a slightly irregular sans.
  suits: Personal blogs, therapy practices and travel diaries.
  avoid: Engineering tools.

- id: stix
  name: STIX Two Text throughout
  heading: STIX Two Text
  headingWeight: 600
  body: STIX Two Text
  mono: Source Code Pro
  look: A Times-like serif with a companion font for mathematics.
  suits: Scientific papers, preprints and course notes.
  avoid: Marketing.

- id: instrument
  name: Instrument Serif and Instrument Sans
  heading: Instrument Serif
  headingWeight: 400
  body: Instrument Sans
  mono: Geist Mono
  look: A narrow, elegant serif at large sizes over a precise sans.
  suits: Studio portfolios and thoughtful AI or writing products.
  avoid: Bold headings; it has only a regular.

- id: alegreya
  name: Alegreya and Alegreya Sans
  heading: Alegreya
  headingWeight: 700
  body: Alegreya Sans
  mono: Fira Code
  look: A calligraphic serif and sans with a strong rhythm.
  suits: Folklore, history, gardening and tabletop rule books.
  avoid: Corporate dashboards.

- id: zilla-slab
  name: Zilla Slab and Work Sans
  heading: Zilla Slab
  headingWeight: 600
  body: Work Sans
  mono: Fira Code
  look: A smooth, confident slab over a wide grotesque.
  suits: Advocacy, makers and open education.
  avoid: Delicate or luxurious goods.

- id: bitter-cabin
  name: Bitter and Cabin
  heading: Bitter
  headingWeight: 700
  body: Cabin
  mono: Source Code Pro
  look: A thick screen slab over a humanist sans with a hand-cut feel.
  suits: Outdoor gear, farms, breweries and trail guides.
  avoid: Sleek technology.

- id: cinzel-crimson
  name: Cinzel and Crimson Pro
  heading: Cinzel
  headingWeight: 600
  body: Crimson Pro
  mono: Courier Prime
  look: Roman inscription capitals over a book serif.
  suits: Fantasy games, antiquities and memorials.
  avoid: Long headings; it has no true lower case.

- id: josefin-deco
  name: Josefin Sans and Raleway
  heading: Josefin Sans
  headingWeight: 600
  body: Raleway
  mono: DM Mono
  look: Low-waisted 1920s geometry over an elegant sans.
  suits: Art Deco hotels, cocktail bars and theatres.
  avoid: Prices and tables, unless lining figures are turned on.

- id: young-serif
  name: Young Serif and Figtree
  heading: Young Serif
  headingWeight: 400
  body: Figtree
  mono: DM Mono
  look: A heavy, rounded old-style with a seventies cookbook air.
  suits: Recipes, cafés and natural groceries.
  avoid: Deep heading hierarchies; there is one weight.
