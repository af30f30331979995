# Visual styles. `with` names a palette and a font pairing that go well with one. `shape` and `page` are what the
# preview draws and the tokens are made from.

- id: quiet-workspace
  name: Quiet workspace
  look: Near-white panels, hairline borders and one colour kept for the next action.
  suits: SaaS and productivity tools that people keep open all day, such as project trackers, CRMs, invoices and wikis.
  avoid: Launches and consumer brands that must be remembered after one visit.
  rules: One filled button a view. Separate with space first and a 1px line second. Shadows only under menus and dialogs.
  with: [indigo-desk, inter-alone]
  shape: { radiusPx: 6, borderPx: 1, depth: soft, density: regular, ratio: 1.2 }
  page: { header: plain, ground: plain, list: rows, labels: plain, motion: quick }

- id: dense-console
  name: Dense console
  look: Striped tables from edge to edge under a solid bar, with small type and no decoration.
  suits: Admin panels, back offices and ERP, where trained staff compare hundreds of records.
  avoid: Touch screens and occasional visitors.
  rules: Rows 32px high. Sticky header and first column. Figures right-aligned and tabular. Filters stay in view; edit in place.
  with: [steel, plex-sans]
  shape: { radiusPx: 2, borderPx: 1, depth: flat, density: compact, ratio: 1.15 }
  page: { header: band, ground: plain, list: table, labels: plain, motion: still }

- id: keyboard-first
  name: Keyboard first
  look: Low-contrast chrome, tight lists and shortcut hints beside every action.
  suits: Issue trackers, email and developer tools for power users who live in a command palette.
  avoid: People who use it once a month or on a phone.
  rules: Every action has a key and is in the palette. Respond within 100ms and sync later. Detail opens beside the list, not over it.
  with: [graphite, geist-alone]
  shape: { radiusPx: 5, borderPx: 1, depth: flat, density: compact, ratio: 1.2 }
  page: { header: plain, ground: plain, list: rows, labels: mono, motion: quick }

- id: metric-tiles
  name: Metric tiles
  look: A grid of cards, each with one large number, its trend and a small chart.
  suits: Analytics dashboards and executive reporting, read at a glance.
  avoid: Work on single records, and data with no headline figure.
  rules: At most six tiles above the fold. Each number has a comparison and a period. A series keeps its colour on every chart.
  with: [data-teal, manrope-inter]
  shape: { radiusPx: 8, borderPx: 1, depth: soft, density: compact, ratio: 1.3 }
  page: { header: plain, ground: tint, list: tiles, labels: caps, motion: quick }

- id: trading-desk
  name: Trading desk
  look: Packed panes of monospaced figures, in which only change has colour.
  suits: Trading, betting odds and live market data on several monitors.
  avoid: Savers and beginners, whom flicker pushes into rash acts.
  rules: Tabular figures at 13px. A changed cell tints for 300ms and never moves. Gains and losses carry a sign as well as a colour.
  with: [ultraviolet, plex-sans]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: compact, ratio: 1.125 }
  page: { header: rule, ground: plain, list: table, labels: mono, motion: still }

- id: control-room
  name: Control room
  look: Grey until something is wrong, with large status tiles that read across a room.
  suits: Monitoring, incident response, factories and network operations.
  avoid: Marketing, and products with nothing to watch.
  rules: Normal has no colour. An alarm has colour, shape and words. Show the age of every reading. Nothing blinks but an unacknowledged alarm.
  with: [storm, barlow-condensed]
  shape: { radiusPx: 2, borderPx: 1, depth: flat, density: compact, ratio: 1.25 }
  page: { header: band, ground: grid, list: tiles, labels: caps, motion: still }

- id: terminal
  name: Terminal
  look: Monospaced text, square boxes and faint scan lines, like a text-mode program.
  suits: Command-line companions, security tools and sites for programmers.
  avoid: Non-technical users and long prose.
  rules: Align to a character grid. Emphasise by weight or inversion, never by italics. Words in place of icons. Design dark first.
  with: [phosphor, jetbrains-mono]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: compact, ratio: 1.15 }
  page: { header: plain, ground: lines, list: table, labels: mono, motion: still }

- id: blueprint-sheet
  name: Blueprint sheet
  look: Fine lines on graph paper, with annotated parts and small technical labels.
  suits: Engineering, CAD, hardware and API products that sell precision.
  avoid: Emotional or lifestyle subjects.
  rules: All lines 1px, on an 8px grid. Diagrams instead of photographs. Label dimensions and units. Keep the grid out from behind paragraphs.
  with: [blueprint, mono-headings]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: regular, ratio: 1.25 }
  page: { header: rule, ground: grid, list: cards, labels: mono, motion: quick }

- id: reference-docs
  name: Reference docs
  look: A narrow text column between a contents tree and an outline, with prominent code.
  suits: Documentation, API references, help centres and knowledge bases.
  avoid: Pages meant to persuade.
  rules: Text 72 characters wide. Every heading has an anchor and every code block a copy button. Search opens on the slash key.
  with: [azure-cloud, source-docs]
  shape: { radiusPx: 4, borderPx: 1, depth: flat, density: regular, ratio: 1.25 }
  page: { header: band, ground: plain, list: rows, labels: plain, motion: quick }

- id: canvas-studio
  name: Canvas studio
  look: Small floating panels round a dotted, endless work surface.
  suits: Design tools, whiteboards, diagram and node editors.
  avoid: Linear forms and reading.
  rules: Chrome takes under a fifth of the window. The main colour means selected and nothing else. Show properties only for the selection.
  with: [iris, inter-alone]
  shape: { radiusPx: 8, borderPx: 1, depth: raised, density: compact, ratio: 1.15 }
  page: { header: plain, ground: dots, list: cards, labels: plain, motion: quick }

- id: instrument-panel
  name: Instrument panel
  look: Bevelled keys, engraved labels and grouped controls, like a piece of studio hardware.
  suits: Audio plug-ins, synthesisers, camera and device controls.
  avoid: Content that scrolls or is translated at length.
  rules: Controls never move. Every knob also takes typed values and arrow keys. Light comes from the top left. Lit means on.
  with: [synth-orange, mono-headings]
  shape: { radiusPx: 4, borderPx: 1, depth: bevel, density: compact, ratio: 1.2 }
  page: { header: rule, ground: plain, list: tiles, labels: caps, motion: quick }

- id: public-service
  name: Public service
  look: Black on white, thick input borders and one question a page.
  suits: Government, benefits, tax and voting, which everyone must be able to finish.
  avoid: Products chosen for delight, and experts who repeat a task all day.
  rules: One column. Labels above inputs with 2px borders. Links always underlined. A check-your-answers page before sending. Works without scripts.
  with: [civic-blue, public-sans]
  shape: { radiusPx: 0, borderPx: 2, depth: flat, density: spacious, ratio: 1.25 }
  page: { header: band, ground: plain, list: rows, labels: plain, motion: still }

- id: large-and-clear
  name: Large and clear
  look: Big type, outlined targets and few things on a screen.
  suits: Older adults, low vision, tremor and accessibility-first products.
  avoid: Expert tools that compare much data.
  rules: Targets at least 48px, 12px apart. Words beside every icon. No gestures, time-outs or hover-only content. Aim at 7:1 for body text.
  with: [bank-navy, atkinson]
  shape: { radiusPx: 8, borderPx: 2, depth: flat, density: spacious, ratio: 1.2 }
  page: { header: plain, ground: plain, list: cards, labels: plain, motion: still }

- id: clinical
  name: Clinical
  look: Clean white records under a fixed identity bar, with colour reserved for risk.
  suits: Health records, pharmacy, lab results and other medical tools for clinicians.
  avoid: Wellness and lifestyle, where it feels cold.
  rules: Patient name and birth date on every screen. Never truncate a drug or a dose. Units beside values. Red only for danger to the patient.
  with: [clinic-blue, atkinson]
  shape: { radiusPx: 4, borderPx: 1, depth: flat, density: regular, ratio: 1.15 }
  page: { header: band, ground: plain, list: table, labels: plain, motion: still }

- id: gentle-care
  name: Gentle care
  look: Soft washes, rounded cards and plenty of room round short, kind sentences.
  suits: Therapy, mental health, pregnancy and patient apps used in distress.
  avoid: Dense data and competitive products.
  rules: One task a screen. No streaks, red badges or countdowns. Fades of 400ms. A way to human help is always one tap away.
  with: [sage, lora-karla]
  shape: { radiusPx: 16, borderPx: 0, depth: soft, density: spacious, ratio: 1.2 }
  page: { header: wash, ground: plain, list: cards, labels: plain, motion: gentle }

- id: private-bank
  name: Private bank
  look: Restrained serif headings, fine rules and figures set like a printed statement.
  suits: Wealth management, law, insurance and accounting for clients who want steadiness.
  avoid: Young, casual or bargain audiences.
  rules: No illustration. Amounts aligned on the decimal point, with the currency. Confirm each transfer on its own page. Corners at most 2px.
  with: [deep-teal, baskerville-franklin]
  shape: { radiusPx: 2, borderPx: 1, depth: flat, density: regular, ratio: 1.25 }
  page: { header: rule, ground: plain, list: table, labels: caps, motion: gentle }

- id: pocket-finance
  name: Pocket finance
  look: One huge balance on a coloured field, above rounded cards of recent activity.
  suits: Mobile banking, budgeting, wallets and bill splitting.
  avoid: Accountants who reconcile long statements.
  rules: The balance is the largest thing and can be hidden. Main actions within thumb reach. Pending differs from settled in words.
  with: [emerald, manrope-inter]
  shape: { radiusPx: 14, borderPx: 0, depth: soft, density: regular, ratio: 1.3 }
  page: { header: block, ground: plain, list: cards, labels: plain, motion: springy }

- id: tonal-material
  name: Tonal surfaces
  look: Pill buttons and layered tints of a single hue, with few lines.
  suits: Android apps and cross-platform consumer utilities.
  avoid: Brands that must look unlike the platform, and dense desktop tools.
  rules: Show height by tint before shadow. One floating action a screen. Targets of 48px. Three to five places in a bottom bar.
  with: [cornflower, roboto]
  shape: { radiusPx: 20, borderPx: 0, depth: soft, density: regular, ratio: 1.2 }
  page: { header: plain, ground: tint, list: cards, labels: plain, motion: gentle }

- id: grouped-lists
  name: Grouped lists
  look: Large titles over inset, rounded groups of rows on pale grey.
  suits: iPhone-style utilities, settings, reminders and companion apps.
  avoid: Wide desktop layouts and expressive brands.
  rules: Rows at least 44px. The title shrinks into the bar on scroll. Tint only what can be tapped. Sheets for short tasks.
  with: [cobalt, inter-alone]
  shape: { radiusPx: 10, borderPx: 0, depth: flat, density: regular, ratio: 1.28 }
  page: { header: plain, ground: plain, list: table, labels: plain, motion: springy }

- id: field-rugged
  name: Field rugged
  look: Heavy outlines, capital labels and slabs of safety colour.
  suits: Construction, warehouses, farms and delivery drivers, in gloves, sun and poor signal.
  avoid: Desk work and refined brands.
  rules: Main targets 56px high. Scan or pick instead of typing. Work offline and show what is unsent. No thin weights or pale greys.
  with: [safety-orange, barlow-condensed]
  shape: { radiusPx: 4, borderPx: 3, depth: flat, density: spacious, ratio: 1.25 }
  page: { header: band, ground: plain, list: cards, labels: caps, motion: still }

- id: touch-kiosk
  name: Touch kiosk
  look: A few very large picture tiles and one obvious way forward.
  suits: Point of sale, self-checkout, ticket machines and check-in, used standing by strangers.
  avoid: Personal devices and long text entry.
  rules: Targets at least 64px. Total and Back never move. Warn, then clear the session when idle. Keep controls within reach from a wheelchair.
  with: [tangerine, overpass]
  shape: { radiusPx: 12, borderPx: 2, depth: flat, density: spacious, ratio: 1.3 }
  page: { header: block, ground: plain, list: tiles, labels: plain, motion: quick }

- id: wayfinding
  name: Wayfinding
  look: Sign-like bands, route colours and times in large, plain figures.
  suits: Transit, timetables, maps, airports and parking, read on the move.
  avoid: Browsing and storytelling.
  rules: The next departure comes first and largest. A route has a letter or number as well as a colour. Say whether a time is live or planned.
  with: [signpost, overpass]
  shape: { radiusPx: 3, borderPx: 2, depth: flat, density: regular, ratio: 1.3 }
  page: { header: band, ground: plain, list: rows, labels: plain, motion: quick }

- id: editorial
  name: Editorial
  look: Large serif headlines, ruled columns and almost no boxes, like a well-set magazine.
  suits: Newsletters, essays, blogs and publishers whose readers stay for ten minutes or more.
  avoid: Screens that are mostly controls or figures.
  rules: Text 60 to 70 characters wide. Rules, not cards. Colour only on links and section labels. Pictures may break the column.
  with: [oxblood, fraunces-source-sans]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: spacious, ratio: 1.333 }
  page: { header: rule, ground: plain, list: rows, labels: caps, motion: gentle }

- id: broadsheet
  name: Broadsheet
  look: Many headlines at once in tight ruled columns, ranked by size alone.
  suits: News front pages, live coverage and aggregators.
  avoid: Sites with fewer than ten new items a day.
  rules: One lead story twice the size of the rest. A time on every item. Hairlines between columns. Reserve the space of each picture and advert.
  with: [newsroom, newsreader-franklin]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: compact, ratio: 1.4 }
  page: { header: rule, ground: plain, list: rows, labels: caps, motion: still }

- id: paper-and-ink
  name: Paper and ink
  look: A single centred column on warm paper, with controls that fade while one reads or types.
  suits: Writing apps, e-readers, journals and note taking.
  avoid: Collaboration and anything with live status.
  rules: Lines of 62 characters at 1.6 leading. The reader sets size and theme. Save without being asked. No badges.
  with: [sumi, literata]
  shape: { radiusPx: 3, borderPx: 1, depth: flat, density: spacious, ratio: 1.2 }
  page: { header: centred, ground: plain, list: rows, labels: plain, motion: gentle }

- id: scholarly
  name: Scholarly
  look: Numbered sections, captioned tables and margin notes, like a journal article.
  suits: Research, archives, libraries and university course notes.
  avoid: Impulse buying and casual mobile use.
  rules: Every figure has a number, a caption and a source. Notes sit in the margin above 1100px. Stable links to cite. A real print style.
  with: [oxford, stix]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: regular, ratio: 1.2 }
  page: { header: centred, ground: plain, list: table, labels: plain, motion: still }

- id: data-story
  name: Data story
  look: Full-width annotated charts between short paragraphs, revealed as one scrolls.
  suits: Data journalism, annual reports and explainers.
  avoid: Tools for free exploration or daily monitoring.
  rules: One claim a chart, stated in its title. Label lines directly. Grey all but the series in question. Offer the table behind it.
  with: [petrol, plex-serif-sans]
  shape: { radiusPx: 2, borderPx: 0, depth: flat, density: spacious, ratio: 1.35 }
  page: { header: plain, ground: plain, list: table, labels: mono, motion: gentle }

- id: swiss-grid
  name: Swiss grid
  look: Flush-left sans type at extreme sizes on a strict grid, with one pure colour.
  suits: Design studios, conferences, museums and architecture.
  avoid: Cosy, childlike or handmade subjects.
  rules: Twelve columns, used unevenly. Three type sizes at most. Nothing centred, rounded or shadowed. Empty columns are part of the layout.
  with: [poster-red, inter-alone]
  shape: { radiusPx: 0, borderPx: 2, depth: flat, density: regular, ratio: 1.45 }
  page: { header: plain, ground: plain, list: rows, labels: plain, motion: quick }

- id: bauhaus
  name: Bauhaus
  look: Circles, squares and bars in three flat colours, framed in black.
  suits: Art education, exhibitions and design shops.
  avoid: Status-heavy tools, where decoration would be read as a signal.
  rules: Build pictures from three shapes. Each hue fills whole areas, never tints. Frames 3px. Geometric type, set asymmetrically.
  with: [lemon, jost]
  shape: { radiusPx: 0, borderPx: 3, depth: flat, density: regular, ratio: 1.35 }
  page: { header: block, ground: plain, list: tiles, labels: caps, motion: quick }

- id: white-gallery
  name: White gallery
  look: Large pictures with tiny captions and nothing else.
  suits: Portfolios for photographers, artists and architects.
  avoid: Products with weak pictures or many actions.
  rules: Never crop or tint the work. At least 64px round each piece. Navigation is a few words. Arrow keys move between pieces.
  with: [true-black, instrument]
  shape: { radiusPx: 0, borderPx: 0, depth: flat, density: spacious, ratio: 1.3 }
  page: { header: plain, ground: plain, list: tiles, labels: mono, motion: gentle }

- id: luxury
  name: Luxury
  look: Centred high-contrast serifs, spaced capitals and a great deal of emptiness.
  suits: Fashion, jewellery, perfume and five-star hotels.
  avoid: Discounts, comparison and urgent errands.
  rules: One product a view. Capitals tracked by 0.07em. No badges, stars or countdowns. Slow fades, never bounces.
  with: [old-gold, bodoni-jost]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: spacious, ratio: 1.4 }
  page: { header: centred, ground: plain, list: rows, labels: caps, motion: gentle }

- id: art-deco
  name: Art Deco
  look: Symmetry, double rules and metallic line work on deep colour.
  suits: Cocktail bars, theatres, grand hotels and gala events.
  avoid: Everyday utilities and long forms.
  rules: Centre on one axis. Ornament in frames and dividers only. Capitals for headings of up to four words. Design dark first.
  with: [brass, josefin-deco]
  shape: { radiusPx: 0, borderPx: 2, depth: flat, density: spacious, ratio: 1.3 }
  page: { header: centred, ground: lines, list: cards, labels: caps, motion: gentle }

- id: heritage-label
  name: Heritage label
  look: Slab or engraved lettering, seals and ruled borders on cream.
  suits: Breweries, barbers, coffee roasters and family firms.
  avoid: Products that claim to be new, and dense screens.
  rules: Two inks on one paper colour. Engravings instead of icons. State the place and the year. Texture never lies under text.
  with: [saddle, bitter-cabin]
  shape: { radiusPx: 2, borderPx: 2, depth: flat, density: regular, ratio: 1.3 }
  page: { header: centred, ground: tint, list: cards, labels: caps, motion: gentle }

- id: organic
  name: Organic
  look: Earth tints, pebble-shaped corners and daylight photographs.
  suits: Gardening, sustainable goods, farms, food and natural skincare.
  avoid: Precision tools and high-tech claims.
  rules: No pure black or white. Corners of 18px and more. Show real materials and hands. Back each green claim with a figure.
  with: [moss, young-serif]
  shape: { radiusPx: 18, borderPx: 0, depth: flat, density: spacious, ratio: 1.28 }
  page: { header: wash, ground: tint, list: cards, labels: plain, motion: gentle }

- id: nordic-calm
  name: Nordic calm
  look: Pale neutrals, light type and evenly spaced objects.
  suits: Furniture, homeware, interiors and smart-home controls.
  avoid: Loud promotions and alert-driven tools.
  rules: Colour covers under a tenth of a page. Products on the same pale ground. Gaps of 32px and more. No shadows.
  with: [oat, jost]
  shape: { radiusPx: 4, borderPx: 0, depth: flat, density: spacious, ratio: 1.25 }
  page: { header: plain, ground: plain, list: tiles, labels: plain, motion: gentle }

- id: zen
  name: Zen
  look: Off-centre composition, thin rules and a single mark of colour.
  suits: Meditation, tea, stationery, ceramics and quiet retreats.
  avoid: Feature-rich screens and large catalogues.
  rules: Leave half of each view empty. Use the main colour once. No icons where a word will do. One movement at a time.
  with: [vermilion, noto-japanese]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: spacious, ratio: 1.18 }
  page: { header: plain, ground: plain, list: rows, labels: plain, motion: gentle }

- id: storefront
  name: Storefront
  look: An even grid of product cards with price, rating and delivery in fixed places.
  suits: E-commerce, groceries and marketplaces with large catalogues.
  avoid: Single-product brands and editorial sites.
  rules: Pictures share one ratio. Search is the widest control. Filters show counts. The main colour is for buying only. Show the full price early.
  with: [market-green, outfit-figtree]
  shape: { radiusPx: 8, borderPx: 1, depth: soft, density: regular, ratio: 1.2 }
  page: { header: band, ground: plain, list: tiles, labels: plain, motion: quick }

- id: travel-postcard
  name: Travel postcard
  look: Wide photographs, a floating search bar and soft, lifted cards.
  suits: Travel, holiday rentals, restaurant booking and property listings.
  avoid: Inventory without good photographs.
  rules: Place, dates and guests in one bar. List and map stay in step. Put a scrim under text on photographs. Prices include fees.
  with: [aegean, dm-serif-sans]
  shape: { radiusPx: 12, borderPx: 0, depth: raised, density: regular, ratio: 1.3 }
  page: { header: wash, ground: plain, list: tiles, labels: plain, motion: gentle }

- id: menu-board
  name: Menu board
  look: Warm colour, hearty headings and priced lists that read like a menu.
  suits: Restaurants, cafés, recipes and food ordering.
  avoid: Abstract services and B2B software.
  rules: The menu is text, never a PDF. Allergens in words beside each dish. Hours, address and Order on the first screen.
  with: [tomato, young-serif]
  shape: { radiusPx: 10, borderPx: 1, depth: flat, density: regular, ratio: 1.33 }
  page: { header: block, ground: plain, list: rows, labels: plain, motion: quick }

- id: social-feed
  name: Social feed
  look: One column of posts with round avatars and light, repeated actions.
  suits: Communities, social networks, chat and forums.
  avoid: Structured records and formal work.
  rules: The column is at most 600px. New posts wait behind a button instead of moving the page. Report and mute are on every post.
  with: [coral, jakarta]
  shape: { radiusPx: 16, borderPx: 1, depth: flat, density: regular, ratio: 1.15 }
  page: { header: plain, ground: plain, list: cards, labels: plain, motion: springy }

- id: plain-hypertext
  name: Plain hypertext
  look: Text, underlined links and default-looking controls, with nothing to load.
  suits: Personal sites, classifieds, link boards and people on slow connections.
  avoid: Buyers who judge quality by polish.
  rules: Under 50 KB a page. Visited links change colour. Native form controls. No icons, shadows or animation.
  with: [forum-orange, pt-cyrillic]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: compact, ratio: 1.2 }
  page: { header: band, ground: plain, list: rows, labels: plain, motion: still }

- id: bento
  name: Bento
  look: Rounded tiles of unequal size, each showing one feature or fact.
  suits: Product launches, feature overviews and personal profiles.
  avoid: Sequences, and lists whose items are equals.
  rules: Tiles span one or two cells, with one gap throughout. One idea and at most twelve words a tile. The source order is the reading order.
  with: [silver, geist-alone]
  shape: { radiusPx: 16, borderPx: 1, depth: flat, density: regular, ratio: 1.35 }
  page: { header: centred, ground: plain, list: tiles, labels: plain, motion: gentle }

- id: aurora
  name: Aurora
  look: Soft blends of neighbouring hues behind crisp, centred type.
  suits: Landing pages for AI and start-up products.
  avoid: Long sessions, and brands that want to avoid the current fashion.
  rules: One gradient a page, behind the opening only. Check contrast at its worst point. Text and buttons stay solid.
  with: [electric-violet, sora-inter]
  shape: { radiusPx: 10, borderPx: 1, depth: raised, density: spacious, ratio: 1.35 }
  page: { header: centred, ground: blend, list: cards, labels: plain, motion: gentle }

- id: frosted-glass
  name: Frosted glass
  look: Pale panels that float over a coloured ground, as in glassmorphism.
  suits: Media players, weather and overlays on maps or pictures.
  avoid: Tables, long text and slow devices.
  rules: Panels at least 80% opaque with a 16px blur and a 1px edge. Two layers at most. Go solid under prefers-reduced-transparency.
  with: [open-sky, outfit-figtree]
  shape: { radiusPx: 18, borderPx: 1, depth: raised, density: regular, ratio: 1.25 }
  page: { header: plain, ground: blend, list: tiles, labels: plain, motion: gentle }

- id: soft-relief
  name: Soft relief
  look: Controls that swell out of a single-tone surface, as in neumorphism.
  suits: Thermostats, remotes and timers with a handful of controls.
  avoid: Forms and low-vision users; shadow alone does not mark a control.
  rules: Keep a 3:1 edge or a label on every control. Pressed sinks and also changes colour. At most seven controls a screen.
  with: [powder, quicksand]
  shape: { radiusPx: 16, borderPx: 0, depth: puffy, density: spacious, ratio: 1.2 }
  page: { header: centred, ground: plain, list: tiles, labels: plain, motion: gentle }

- id: clay-toy
  name: Clay toy
  look: Plump, pastel, three-dimensional shapes that squash when pressed.
  suits: Children's apps, early learning and casual games.
  avoid: Adults at work, and serious news.
  rules: Targets of 56px or more. Say each instruction aloud as well. No failure sounds. Purchases and links sit behind a parent's gate.
  with: [sunflower, fredoka-andika]
  shape: { radiusPx: 24, borderPx: 0, depth: puffy, density: spacious, ratio: 1.3 }
  page: { header: wash, ground: dots, list: tiles, labels: plain, motion: springy }

- id: game-quest
  name: Game quest
  look: Chunky buttons, progress paths and bright rewards.
  suits: Language learning, habit building, quizzes and fitness challenges.
  avoid: Subjects where points would trivialise, and compulsive users.
  rules: A lesson takes under five minutes. Answer at once, with the reason. Celebrate for under a second. A missed day can be repaired.
  with: [turquoise, nunito]
  shape: { radiusPx: 14, borderPx: 2, depth: bevel, density: regular, ratio: 1.25 }
  page: { header: block, ground: plain, list: cards, labels: caps, motion: springy }

- id: neo-brutalist
  name: Neo-brutalist
  look: Thick ink outlines, solid offset shadows and slabs of loud flat colour.
  suits: Indie products, creator tools and student audiences that distrust corporate polish.
  avoid: Health, money or grief, and dense tables, where every outline competes.
  rules: 2px outlines on all that can be pressed. Shadows 4px down and right with no blur; a press moves the control onto its shadow. No gradients.
  with: [taxi-yellow, space-grotesk-work-sans]
  shape: { radiusPx: 4, borderPx: 2, depth: hard, density: regular, ratio: 1.3 }
  page: { header: block, ground: dots, list: cards, labels: plain, motion: quick }

- id: riso-zine
  name: Riso zine
  look: Two bright inks, halftone dots and typed captions on rough paper.
  suits: Small presses, gigs, activism and art fairs.
  avoid: Checkout, official information and fine charts.
  rules: Two inks and their overlap. Tilt pictures by up to 3 degrees, never text. Halftone the photographs. Forms stay straight and plain.
  with: [riso-pink, courier-prime]
  shape: { radiusPx: 0, borderPx: 2, depth: flat, density: regular, ratio: 1.4 }
  page: { header: wash, ground: dots, list: tiles, labels: mono, motion: still }

- id: sketchbook
  name: Sketchbook
  look: Handwritten headings and pen outlines on dotted paper, so that nothing looks final.
  suits: Brainstorming, retrospectives, wireframes and personal planning.
  avoid: Payments and anything that must look exact.
  rules: Handwriting only at 24px and above. One 2px pen for all lines and icons. Highlight as with a marker. Body text stays typeset.
  with: [legal-pad, hand-notes]
  shape: { radiusPx: 10, borderPx: 2, depth: flat, density: regular, ratio: 1.35 }
  page: { header: plain, ground: dots, list: cards, labels: plain, motion: springy }

- id: sticker-pop
  name: Sticker pop
  look: Outlined pills, clashing brights and cut-out shapes.
  suits: Youth fashion, snacks, fan clubs and festivals.
  avoid: Reading at length and easily overloaded users.
  rules: Three brights at most in a view. Patterns stay in the margins. Each sticker has a 2px outline. Checkout drops the decoration.
  with: [hot-pink, unbounded]
  shape: { radiusPx: 22, borderPx: 2, depth: hard, density: regular, ratio: 1.25 }
  page: { header: wash, ground: blend, list: tiles, labels: plain, motion: springy }

- id: pixel-arcade
  name: Pixel arcade
  look: Square pixels, heavy frames and stepped movement.
  suits: Indie games, game jams and leaderboards.
  avoid: Text-heavy or professional products.
  rules: Scale art by whole numbers with no smoothing. Pixel type for headings only. Animate in two to four steps. Sound is off at first.
  with: [grape, pixel]
  shape: { radiusPx: 0, borderPx: 3, depth: hard, density: regular, ratio: 1.3 }
  page: { header: band, ground: grid, list: cards, labels: mono, motion: still }

- id: retro-desktop
  name: Retro desktop
  look: Grey bevelled windows with coloured title bars, as in the nineties.
  suits: Nostalgic portfolios, emulators and playful utilities.
  avoid: Phones, and products that must look current.
  rules: Bevels are 2px, lit from the top left. Windows work without dragging. Keep today's text sizes and focus rings.
  with: [desktop-teal, plex-sans]
  shape: { radiusPx: 0, borderPx: 1, depth: bevel, density: compact, ratio: 1.15 }
  page: { header: band, ground: plain, list: table, labels: plain, motion: still }

- id: neon-night
  name: Neon night
  look: Glowing edges and angular type on near-black, as in cyberpunk.
  suits: Esports, gaming, nightlife and electronic music.
  avoid: Daylight use, long reading and readers with astigmatism.
  rules: Design dark first. Glow on edges, never on body text. Two neon hues at most. Nothing flickers more than three times a second.
  with: [signal-cyan, chakra]
  shape: { radiusPx: 2, borderPx: 1, depth: glow, density: regular, ratio: 1.3 }
  page: { header: plain, ground: grid, list: cards, labels: caps, motion: quick }

- id: cinematic
  name: Cinematic
  look: Artwork from edge to edge, with shelves of posters and controls that withdraw.
  suits: Video and music streaming, podcasts and television apps.
  avoid: Forms, and catalogues without artwork.
  rules: Design dark first. The focused tile grows by 5% and gains a ring. Everything works by four arrows. Continue watching comes first.
  with: [cinema, bebas-barlow]
  shape: { radiusPx: 6, borderPx: 0, depth: raised, density: regular, ratio: 1.45 }
  page: { header: wash, ground: plain, list: tiles, labels: caps, motion: gentle }

- id: athletic
  name: Athletic
  look: Condensed headlines, huge numerals and one fluorescent colour.
  suits: Running, gyms, sports scores and training plans.
  avoid: Recovery, rehabilitation and beginners who feel judged.
  rules: During exercise show three figures at most, at 48px or more. Pause works with a wet thumb. Compare people with their own past first.
  with: [volt-lime, oswald-source]
  shape: { radiusPx: 2, borderPx: 0, depth: flat, density: regular, ratio: 1.45 }
  page: { header: block, ground: plain, list: tiles, labels: caps, motion: quick }

- id: campaign
  name: Campaign
  look: One human photograph, one bold sentence and one request.
  suits: Charities, petitions, fundraising and elections.
  avoid: Products with many equal tasks.
  rules: One call to action, repeated. Three suggested amounts, each with what it buys. Monthly giving is never preselected. Show progress in real figures.
  with: [donor, zilla-slab]
  shape: { radiusPx: 6, borderPx: 0, depth: soft, density: spacious, ratio: 1.35 }
  page: { header: block, ground: tint, list: cards, labels: plain, motion: gentle }

- id: storybook
  name: Storybook
  look: Inscribed headings and framed panels on parchment.
  suits: Fantasy games, tabletop role-play, folklore and interactive fiction.
  avoid: Business tools and quick errands.
  rules: Ornament on frames and first letters only. Body serif at 17px or more on a flat ground. Rules and statistics go in plain tables.
  with: [amethyst, cinzel-crimson]
  shape: { radiusPx: 4, borderPx: 1, depth: raised, density: spacious, ratio: 1.25 }
  page: { header: centred, ground: tint, list: table, labels: caps, motion: gentle }
