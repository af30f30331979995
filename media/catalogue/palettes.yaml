# Palettes. MPL works out each one's light and dark colours from its seed, its harmony rule and the cast of its greys.

# Blues

- id: indigo-desk
  name: Indigo desk
  seed: '#4f46c8'
  harmony: analogous
  neutral: cool
  suits: Project trackers and team SaaS where a blue-violet action must stay apart from every status colour.
  avoid: Products that need to stand out from other software start-ups.

- id: bank-navy
  name: Bank navy
  seed: '#14325c'
  harmony: complementary
  neutral: cool
  suits: Retail banking, pensions and insurance; a gold accent marks the one offer on a page.
  avoid: Young audiences, to whom it says paperwork.

- id: civic-blue
  name: Civic blue
  seed: '#1a5fa8'
  harmony: monochrome
  neutral: pure
  suits: Government and public service forms, where links must look like links to everyone.
  avoid: Anything sold on personality.

- id: cobalt
  name: Cobalt blue
  seed: '#0b47d9'
  harmony: complementary
  neutral: pure
  suits: Payments and checkout, with one electric button on plain white.
  avoid: Long reading, where large areas of it tire the eye.

- id: ultramarine
  name: Ultramarine blue
  seed: '#2a1fd0'
  harmony: monochrome
  neutral: pure
  suits: Galleries, design studios and portfolios that use a single pigment at full strength.
  avoid: Charts with several series.

- id: clinic-blue
  name: Clinic blue
  seed: '#0f6fb5'
  harmony: analogous
  neutral: cool
  suits: Patient portals, hospital appointments and medical records; leaves red free for real alarms.
  avoid: Wellness brands that want to feel unlike a hospital.

- id: open-sky
  name: Open sky blue
  seed: '#6cc0f5'
  harmony: complementary
  neutral: cool
  suits: Weather, flight tracking and outdoor forecasts, with a sunset orange for alerts of interest.
  avoid: Dense toolbars, where a pale fill looks disabled.

- id: blueprint
  name: Blueprint blue
  seed: '#1c4e9c'
  harmony: monochrome
  neutral: tinted
  suits: CAD, architecture and engineering drawings, with blue-tinted paper.
  avoid: Photo-heavy pages, which take on its cast.

- id: denim
  name: Denim blue
  seed: '#3b5f8a'
  harmony: complementary
  neutral: warm
  suits: Workwear shops, job boards for trades and repair services; worn-in, with tan stitching.
  avoid: Products that claim speed or novelty.

- id: steel
  name: Steel blue
  seed: '#4a6785'
  harmony: monochrome
  neutral: cool
  suits: ERP, procurement and back-office screens that are read for eight hours.
  avoid: Marketing pages, where nothing would stand out.

- id: midnight
  name: Midnight blue
  seed: '#1b1f4b'
  harmony: split
  neutral: tinted
  suits: Astronomy, sleep tracking and night-time use, mostly seen in dark mode.
  avoid: Light screens on which links must differ from body text.

- id: harbour
  name: Harbour blue
  seed: '#0d5c7d'
  harmony: complementary
  neutral: cool
  suits: Shipping, ports and freight logistics, with a buoy orange for what is late.
  avoid: Food, which blue makes less appetising.

- id: powder
  name: Powder blue
  seed: '#a9c8e8'
  harmony: split
  neutral: warm
  suits: Baby care, laundry and home help, gentle enough for tired parents.
  avoid: Urgent calls to action.

- id: periwinkle
  name: Periwinkle blue
  seed: '#8f9cf2'
  harmony: analogous
  neutral: tinted
  suits: Journals, mood diaries and calm personal planners.
  avoid: Industrial or legal buyers.

- id: azure-cloud
  name: Azure blue
  seed: '#0a6ed1'
  harmony: triadic
  neutral: cool
  suits: Cloud consoles and hosting, which need three far-apart hues for resource charts.
  avoid: Brands that must not be taken for a big platform vendor.

- id: oxford
  name: Oxford blue
  seed: '#0f2a52'
  harmony: monochrome
  neutral: warm
  suits: Universities, academic journals and research libraries; ink on ivory.
  avoid: Primary schools and casual courses.

- id: delft
  name: Delft blue
  seed: '#2a4fa2'
  harmony: monochrome
  neutral: warm
  suits: Ceramics, homeware and heritage tourism, as glaze on cream.
  avoid: Real-time dashboards that need more than one hue.

- id: glacier
  name: Glacier blue
  seed: '#9fdcec'
  harmony: analogous
  neutral: cool
  suits: Ski resorts, cold-chain monitoring and air conditioning.
  avoid: Hospitality that should feel warm.

- id: airline
  name: Airline blue
  seed: '#123f8c'
  harmony: split
  neutral: pure
  suits: Flight and rail booking, where fares, seats and delays each need a colour.
  avoid: Slow, boutique travel.

- id: cornflower
  name: Cornflower blue
  seed: '#4468cf'
  harmony: triadic
  neutral: warm
  suits: School portals and parent messaging; friendly without being childish.
  avoid: Luxury goods.

- id: petrol
  name: Petrol blue
  seed: '#124c5c'
  harmony: complementary
  neutral: warm
  suits: Consultancies and B2B reports, with a copper accent for the key figure.
  avoid: Toys and games.

- id: signal-cyan
  name: Signal cyan blue
  seed: '#19d3f0'
  harmony: split
  neutral: cool
  suits: Network monitoring, telemetry and sci-fi games on dark screens.
  avoid: Print and light mode first, where it must darken a long way to be read.

- id: aegean
  name: Aegean blue
  seed: '#1673b1'
  harmony: complementary
  neutral: warm
  suits: Holiday lets, ferries and seaside hotels; sea against whitewash and clay.
  avoid: Security products.

- id: dispatch-blue
  name: Dispatch blue
  seed: '#1d3a8a'
  harmony: triadic
  neutral: cool
  suits: Emergency dispatch and control rooms, where red and amber must mean only trouble.
  avoid: Community and leisure apps.

- id: slate-ink
  name: Slate ink blue
  seed: '#33445c'
  harmony: analogous
  neutral: cool
  suits: Email clients, RSS readers and notes, in which the content brings the colour.
  avoid: Onboarding that relies on a bright next step.

- id: ballpoint
  name: Ballpoint blue
  seed: '#2b3fb3'
  harmony: triadic
  neutral: warm
  suits: Surveys, exams and form builders, where answers should look filled in by hand.
  avoid: Dark, immersive media.

- id: pool-tile
  name: Pool-tile blue
  seed: '#45b8e8'
  harmony: triadic
  neutral: pure
  suits: Leisure centres, swimming lessons and class timetables.
  avoid: Sombre or premium services.

# Teals

- id: lagoon
  name: Lagoon teal
  seed: '#0b7f86'
  harmony: complementary
  neutral: warm
  suits: Diving, island travel and swimming, with a coral accent.
  avoid: Screens where success green sits next to the main button.

- id: scrubs
  name: Scrubs teal
  seed: '#14786f'
  harmony: monochrome
  neutral: cool
  suits: Tools for nurses, theatres and wards; restful over a long shift.
  avoid: Fashion and entertainment.

- id: deep-teal
  name: Deep teal
  seed: '#0c4f4f'
  harmony: split
  neutral: warm
  suits: Wealth management and ethical investing; sober without being navy.
  avoid: Impulse purchases.

- id: turquoise
  name: Turquoise
  seed: '#2fd0c3'
  harmony: triadic
  neutral: pure
  suits: Language learning and quizzes, with bright companions for streaks and rewards.
  avoid: Legal or medical results.

- id: seafoam
  name: Seafoam green
  seed: '#a3e0cf'
  harmony: analogous
  neutral: tinted
  suits: Spas, skincare and breathing exercises.
  avoid: Outdoor use in glare.

- id: verdigris
  name: Verdigris teal
  seed: '#3b7a70'
  harmony: complementary
  neutral: warm
  suits: Museums, restoration and antiques; weathered copper beside new.
  avoid: Products that sell being first.

- id: peacock
  name: Peacock teal
  seed: '#006a80'
  harmony: triadic
  neutral: warm
  suits: Festivals, textiles and wedding marketplaces that want jewel tones.
  avoid: Plain utilities.

- id: dental-aqua
  name: Dental aqua
  seed: '#62d2dc'
  harmony: monochrome
  neutral: pure
  suits: Dentists, opticians and cleaning services; rinsed and bright.
  avoid: Rustic or handmade goods.

- id: reservoir
  name: Reservoir teal
  seed: '#1f6f8b'
  harmony: analogous
  neutral: cool
  suits: Water utilities, flood maps and environmental sensors.
  avoid: Restaurants.

- id: duck-egg
  name: Duck-egg blue
  seed: '#b5d6d2'
  harmony: complementary
  neutral: warm
  suits: Interiors, paint shops and cottage rentals.
  avoid: Trading or alerting, which need urgent colour.

- id: data-teal
  name: Analyst teal
  seed: '#087a8f'
  harmony: triadic
  neutral: pure
  suits: Analytics and business intelligence, whose first three series must be told apart.
  avoid: Emotional storytelling.

- id: spruce
  name: Spruce teal green
  seed: '#1d4d45'
  harmony: analogous
  neutral: cool
  suits: Cabins, saunas and northern travel.
  avoid: Summer and children's brands.

- id: fjord
  name: Fjord teal
  seed: '#2c5f66'
  harmony: triadic
  neutral: cool
  suits: Recruiting and HR records; calm enough for pay and appraisals.
  avoid: Flash sales.

# Greens

- id: ledger-green
  name: Ledger green
  seed: '#1f5c45'
  harmony: monochrome
  neutral: warm
  suits: Accounting, bookkeeping and invoices, like ruled account books.
  avoid: Views where the brand colour could be read as "paid".

- id: forest
  name: Forest green
  seed: '#24522b'
  harmony: complementary
  neutral: warm
  suits: National parks, hiking and conservation charities.
  avoid: Nightlife and electronics.

- id: sage
  name: Sage green
  seed: '#a3b899'
  harmony: analogous
  neutral: warm
  suits: Yoga, therapy and slow living; low in chroma so that nothing presses.
  avoid: Sales countdowns and competition.

- id: moss
  name: Moss green
  seed: '#5a6b2f'
  harmony: analogous
  neutral: warm
  suits: Gardening, seed shops and foraging guides.
  avoid: Clinical settings, where it looks unclean.

- id: olive
  name: Olive green
  seed: '#666a24'
  harmony: split
  neutral: warm
  suits: Delicatessens, Mediterranean cooking and farm shops.
  avoid: Software that should look new.

- id: emerald
  name: Emerald green
  seed: '#047a52'
  harmony: split
  neutral: pure
  suits: Savings and budgeting apps that celebrate growth.
  avoid: Red-green comparisons with no second cue.

- id: mint
  name: Mint green
  seed: '#7fe3b4'
  harmony: complementary
  neutral: cool
  suits: Challenger banks and pocket money for teenagers.
  avoid: Estates, funerals and other grave matters.

- id: volt-lime
  name: Volt lime green
  seed: '#c3f22e'
  harmony: monochrome
  neutral: pure
  suits: Running, gyms and sports tracking, on black.
  avoid: Reading and rest.

- id: phosphor
  name: Phosphor green
  seed: '#33e666'
  harmony: monochrome
  neutral: tinted
  suits: Terminals, command-line tools and security challenges in dark mode.
  avoid: People who are nervous of computers.

- id: racing-green
  name: Racing green
  seed: '#0f3d2a'
  harmony: triadic
  neutral: warm
  suits: Classic cars, golf clubs and tailors.
  avoid: Budget offers.

- id: market-green
  name: Market green
  seed: '#2e7d32'
  harmony: split
  neutral: pure
  suits: Grocery delivery and fresh produce, with berry accents for offers.
  avoid: Interfaces that lean on green for success.

- id: matcha
  name: Matcha green
  seed: '#b4c96b'
  harmony: analogous
  neutral: tinted
  suits: Tea shops, cafés and plant-based food.
  avoid: Finance, where it looks unserious.

- id: pitch
  name: Pitch green
  seed: '#137a3a'
  harmony: triadic
  neutral: cool
  suits: Football scores, club fixtures and fantasy leagues.
  avoid: Team pages whose own kit colours clash.

- id: eucalyptus
  name: Eucalyptus green
  seed: '#4f7a6a'
  harmony: split
  neutral: cool
  suits: Care homes, physiotherapy and recovery plans.
  avoid: Youth culture.

- id: crop
  name: Crop green
  seed: '#4c7a1e'
  harmony: complementary
  neutral: pure
  suits: Farm management and field maps, read on a phone in a cab.
  avoid: Satellite pictures of vegetation, into which it vanishes.

- id: pharmacy
  name: Pharmacy green
  seed: '#00804a'
  harmony: monochrome
  neutral: pure
  suits: Prescriptions and chemists, after the green cross.
  avoid: Dose warnings that rely on colour.

- id: pistachio
  name: Pistachio green
  seed: '#c5dfa0'
  harmony: triadic
  neutral: warm
  suits: Ice cream, patisserie and spring campaigns.
  avoid: Enterprise procurement.

- id: jade
  name: Jade green
  seed: '#4fbf9a'
  harmony: triadic
  neutral: warm
  suits: Board games, tea houses and jewellery.
  avoid: Discount retail.

- id: circuit
  name: Circuit-board green
  seed: '#0e6b47'
  harmony: complementary
  neutral: cool
  suits: Electronics, firmware and maker shops.
  avoid: Soft lifestyle brands.

- id: field-khaki
  name: Field khaki green
  seed: '#5c5f3d'
  harmony: monochrome
  neutral: tinted
  suits: Camping gear, fishing logs and survey work.
  avoid: Peace-building and refugee services, for its military tone.

- id: charge
  name: Charge green
  seed: '#3ddc84'
  harmony: analogous
  neutral: cool
  suits: Electric-car charging, batteries and home energy.
  avoid: Heritage brands.

- id: reuse
  name: Reuse green
  seed: '#3a7550'
  harmony: triadic
  neutral: warm
  suits: Recycling, second-hand markets and repair cafés, on unbleached paper.
  avoid: Products whose green claims are thin.

- id: tennis
  name: Tennis-ball green
  seed: '#d5e84a'
  harmony: split
  neutral: tinted
  suits: Racket clubs, padel ladders and match finders.
  avoid: Text-led sites, where its readable shade turns olive.

- id: baize
  name: Baize green
  seed: '#14633c'
  harmony: split
  neutral: tinted
  suits: Card games, chess and snooker scoring.
  avoid: Help with gambling addiction.

# Yellows and golds

- id: taxi-yellow
  name: Taxi yellow
  seed: '#ffc61a'
  harmony: triadic
  neutral: pure
  suits: Ride hailing, creator tools and loud indie brands; black text on it reads in sunlight.
  avoid: Screens full of warnings, and thin icons in the main colour.

- id: hi-vis
  name: Hi-vis yellow
  seed: '#e8f018'
  harmony: monochrome
  neutral: pure
  suits: Building sites, warehouses and safety checklists, used with gloves in poor light.
  avoid: Anything restful.

- id: honey
  name: Honey yellow
  seed: '#e9a825'
  harmony: analogous
  neutral: warm
  suits: Bakeries, breakfast and beekeeping.
  avoid: Cold, technical subjects.

- id: mustard
  name: Mustard yellow
  seed: '#d1a21f'
  harmony: complementary
  neutral: warm
  suits: Mid-century furniture, vinyl and vintage clothes.
  avoid: Health, where it suggests illness.

- id: butter
  name: Butter yellow
  seed: '#f7e39a'
  harmony: split
  neutral: warm
  suits: Family recipes and meal planners.
  avoid: Buttons that must be found at a glance on white.

- id: lemon
  name: Lemon yellow
  seed: '#f9e547'
  harmony: complementary
  neutral: pure
  suits: Soft drinks, summer events and student offers.
  avoid: Premium prices.

- id: old-gold
  name: Old gold
  seed: '#c2a04a'
  harmony: monochrome
  neutral: pure
  suits: Watches, jewellery and private membership, best on black.
  avoid: Charities and budget services.

- id: brass
  name: Brass gold
  seed: '#86671c'
  harmony: complementary
  neutral: warm
  suits: Hotels, cocktail bars and instrument makers.
  avoid: Children.

- id: sunflower
  name: Sunflower yellow
  seed: '#fdb913'
  harmony: split
  neutral: warm
  suits: Early-years learning and nurseries.
  avoid: Bad news such as debt or diagnosis.

- id: amber-crt
  name: Amber screen
  seed: '#ffb000'
  harmony: monochrome
  neutral: tinted
  suits: Retro terminals, audio meters and cockpit displays at night.
  avoid: Views that also use amber for caution.

- id: legal-pad
  name: Legal-pad yellow
  seed: '#f5dd5d'
  harmony: monochrome
  neutral: warm
  suits: Sticky notes, whiteboards and brainstorming.
  avoid: Finished, formal documents.

- id: solar
  name: Solar yellow
  seed: '#ffcf33'
  harmony: complementary
  neutral: cool
  suits: 'Solar panels and energy dashboards: sun against panel blue.'
  avoid: Sleep and evening use.

- id: wheat
  name: Wheat gold
  seed: '#dcc084'
  harmony: analogous
  neutral: warm
  suits: Breweries, mills and grain trading.
  avoid: Fast-moving technology.

- id: signpost
  name: Signpost yellow
  seed: '#ffd400'
  harmony: split
  neutral: cool
  suits: Airport wayfinding, parking and transit kiosks read while walking.
  avoid: Intimate or personal content.

- id: champagne
  name: Champagne gold
  seed: '#ecd09a'
  harmony: monochrome
  neutral: warm
  suits: Wedding invitations, bridal shops and gift lists.
  avoid: Tools used in a hurry.

- id: ochre
  name: Ochre yellow
  seed: '#cf9a36'
  harmony: triadic
  neutral: tinted
  suits: Crafts, folk art and fair-trade goods.
  avoid: Clean-room science.

# Oranges

- id: safety-orange
  name: Safety orange
  seed: '#ff7a1a'
  harmony: complementary
  neutral: pure
  suits: Tool hire, trades and field service.
  avoid: Meditation, and screens with many warnings.

- id: tangerine
  name: Tangerine orange
  seed: '#ff9233'
  harmony: analogous
  neutral: warm
  suits: Food delivery and takeaway ordering.
  avoid: Serious money.

- id: terracotta
  name: Terracotta orange
  seed: '#b4532f'
  harmony: complementary
  neutral: warm
  suits: Pottery, home goods and southern travel.
  avoid: Error-heavy forms, since it is near their red.

- id: rust
  name: Rust orange
  seed: '#9c4118'
  harmony: monochrome
  neutral: warm
  suits: Systems programming, metalwork and motorcycles.
  avoid: Hygiene and medicine.

- id: apricot
  name: Apricot orange
  seed: '#f8b57e'
  harmony: split
  neutral: warm
  suits: Parenting, pregnancy and peer support.
  avoid: Performance sport.

- id: peach
  name: Peach
  seed: '#ffc2a8'
  harmony: analogous
  neutral: tinted
  suits: Beauty, skincare and salon booking.
  avoid: Heavy industry.

- id: copper
  name: Copper orange
  seed: '#a55a2a'
  harmony: triadic
  neutral: cool
  suits: Distilleries, cookware and plumbing, with cool greys as steel.
  avoid: Pastel illustration.

- id: pumpkin
  name: Pumpkin orange
  seed: '#ee8420'
  harmony: triadic
  neutral: warm
  suits: Autumn fairs, craft kits and seasonal campaigns.
  avoid: A brand for the whole year.

- id: court-orange
  name: Court orange
  seed: '#f2762e'
  harmony: monochrome
  neutral: cool
  suits: Amateur leagues, court booking and coaching.
  avoid: Quiet reading.

- id: saffron
  name: Saffron orange
  seed: '#f4a11d'
  harmony: split
  neutral: tinted
  suits: Spice shops, street food and cultural festivals.
  avoid: Markets where the colour has a political meaning.

- id: forum-orange
  name: Forum orange
  seed: '#ff8040'
  harmony: monochrome
  neutral: warm
  suits: Link aggregators and discussion boards, as the only colour on a page of text.
  avoid: Picture-led shops.

- id: canyon
  name: Canyon orange
  seed: '#b8501e'
  harmony: analogous
  neutral: tinted
  suits: Road trips, climbing and desert tours.
  avoid: Winter and water.

- id: marmalade
  name: Marmalade orange
  seed: '#f0932b'
  harmony: complementary
  neutral: warm
  suits: Pet care, dog walking and vets' reminders.
  avoid: Formal institutions.

- id: synth-orange
  name: Synth orange
  seed: '#ff6a2b'
  harmony: triadic
  neutral: pure
  suits: Audio plug-ins and hardware companions, with coloured knobs on grey.
  avoid: Text-heavy manuals.

- id: parcel
  name: Parcel orange
  seed: '#c2510a'
  harmony: split
  neutral: cool
  suits: Couriers, parcel tracking and lockers.
  avoid: Luxury unboxing.

- id: lifeboat
  name: Lifeboat orange
  seed: '#ff6d1f'
  harmony: triadic
  neutral: cool
  suits: Volunteer rescue, sailing and tide tables; easy to find on a blue chart.
  avoid: Maps that already use orange for roads.

# Reds

- id: oxblood
  name: Oxblood red
  seed: '#7b1e2b'
  harmony: complementary
  neutral: warm
  suits: Literary magazines, essays and paid newsletters; reads as cloth binding on cream paper.
  avoid: Forms with many errors, whose red sits close to it.

- id: poster-red
  name: Poster red
  seed: '#d81e1e'
  harmony: monochrome
  neutral: pure
  suits: Swiss-style posters, design conferences and manifestos, with black and white.
  avoid: Any screen with a delete button beside the main one.

- id: newsroom
  name: Newsroom red
  seed: '#b3131b'
  harmony: complementary
  neutral: pure
  suits: Breaking news and live blogs.
  avoid: Anxious readers, as in health or debt.

- id: tomato
  name: Tomato red
  seed: '#d13b22'
  harmony: split
  neutral: warm
  suits: Pizza, recipes and kitchen timers.
  avoid: Finance, where red is a loss.

- id: brick
  name: Brick red
  seed: '#9e3b2c'
  harmony: analogous
  neutral: warm
  suits: Estate agents, builders and local history.
  avoid: Weightless, futuristic products.

- id: bordeaux
  name: Bordeaux red
  seed: '#651a35'
  harmony: analogous
  neutral: warm
  suits: Wine merchants and fine dining.
  avoid: Children and fitness.

- id: cherry
  name: Cherry red
  seed: '#c8143f'
  harmony: triadic
  neutral: pure
  suits: Ticket sales and flash offers that must be acted on now.
  avoid: Tools used all day.

- id: cinema
  name: Cinema red
  seed: '#c1121f'
  harmony: monochrome
  neutral: cool
  suits: Film streaming and trailers, in dark mode behind posters.
  avoid: Data entry.

- id: vermilion
  name: Vermilion red
  seed: '#cf3a1e'
  harmony: monochrome
  neutral: warm
  suits: Calligraphy, stationery and tea ceremony; one seal of colour on paper.
  avoid: Dashboards of health and status.

- id: coral
  name: Coral red
  seed: '#ff7f6b'
  harmony: complementary
  neutral: warm
  suits: Home sharing, meetups and neighbourhood apps.
  avoid: Compliance and audit.

- id: donor
  name: Donor red
  seed: '#b81d36'
  harmony: split
  neutral: cool
  suits: Blood donation, first aid and emergency appeals.
  avoid: Routine clinical records, in which red means danger.

- id: crimson-gown
  name: Crimson gown
  seed: '#941c34'
  harmony: triadic
  neutral: warm
  suits: Alumni giving, debating societies and law schools.
  avoid: Casual chat.

- id: lacquer
  name: Lacquer red
  seed: '#a8200f'
  harmony: analogous
  neutral: tinted
  suits: New Year gifts, banquets and markets where red is good fortune.
  avoid: Audiences who read red as a warning.

- id: race-red
  name: Race red
  seed: '#dc1228'
  harmony: complementary
  neutral: cool
  suits: Motorsport timing and cycling races.
  avoid: Calm or careful tasks.

- id: barn
  name: Barn red
  seed: '#85302a'
  harmony: split
  neutral: warm
  suits: Butchers, barbecue and country stores.
  avoid: Vegan and urban brands.

- id: pillar-box
  name: Pillar-box red
  seed: '#c9202b'
  harmony: analogous
  neutral: warm
  suits: Post, greeting cards and city guides.
  avoid: Tracking screens that must show failed deliveries.

- id: garnet
  name: Garnet red
  seed: '#801a33'
  harmony: split
  neutral: cool
  suits: Auctions, art dealing and rare books.
  avoid: Everyday low prices.

# Pinks

- id: hot-pink
  name: Hot pink
  seed: '#ff5ca8'
  harmony: triadic
  neutral: pure
  suits: Pop music, fan communities and youth fashion.
  avoid: Conservative buyers.

- id: magenta-ink
  name: Magenta ink
  seed: '#c4127a'
  harmony: split
  neutral: pure
  suits: Print shops, photo books and colour tools.
  avoid: Judging photographs, which it tints by contrast.

- id: blush
  name: Blush pink
  seed: '#f2c4c8'
  harmony: triadic
  neutral: warm
  suits: Florists, cards and keepsakes, with a leaf-green accent.
  avoid: Assuming that it is what women want.

- id: dusty-rose
  name: Dusty rose pink
  seed: '#a05a68'
  harmony: analogous
  neutral: warm
  suits: Bereavement support, memorials and counselling.
  avoid: Sport and sales.

- id: bubblegum
  name: Bubblegum pink
  seed: '#ff9ed2'
  harmony: split
  neutral: tinted
  suits: Casual games, stickers and sweets.
  avoid: Anything with a contract.

- id: raspberry
  name: Raspberry pink
  seed: '#b5195a'
  harmony: analogous
  neutral: warm
  suits: Dating and relationships for adults; warm without being sugary.
  avoid: Workplace tools.

- id: riso-pink
  name: Riso pink
  seed: '#ff6fb0'
  harmony: complementary
  neutral: warm
  suits: Zines, art fairs and small presses, as fluorescent ink on uncoated stock.
  avoid: Precise charts.

- id: flamingo
  name: Flamingo pink
  seed: '#fb8ba0'
  harmony: triadic
  neutral: warm
  suits: Beach clubs, pool parties and resort wear.
  avoid: Public services.

- id: sakura
  name: Cherry-blossom pink
  seed: '#f8cfdd'
  harmony: analogous
  neutral: pure
  suits: Comics readers, study timers and cute stationery.
  avoid: Main buttons on white, where so pale a fill is easily missed.

- id: neon-fuchsia
  name: Neon fuchsia pink
  seed: '#f851e0'
  harmony: triadic
  neutral: tinted
  suits: Clubs, DJ line-ups and synthwave games after dark.
  avoid: Daytime reading.

- id: salmon-paper
  name: Salmon-paper pink
  seed: '#f3b9a0'
  harmony: complementary
  neutral: tinted
  suits: Business news and market commentary, on tinted stock.
  avoid: Product photographs that need a true white.

- id: rhubarb
  name: Rhubarb pink
  seed: '#bd3a5e'
  harmony: complementary
  neutral: warm
  suits: Cycle tracking, fertility and women's health that speaks plainly.
  avoid: Screens where it could be taken for an error.

- id: watermelon
  name: Watermelon pink
  seed: '#ff7086'
  harmony: triadic
  neutral: pure
  suits: Juice bars, summer camps and picnics, with a rind-green accent.
  avoid: Pass and fail results, which its two hues would mimic.

# Purples

- id: royal-purple
  name: Royal purple
  seed: '#55239a'
  harmony: split
  neutral: pure
  suits: Loyalty tiers and premium plans, with a gold accent.
  avoid: Plain, low-cost services.

- id: electric-violet
  name: Electric violet purple
  seed: '#7338e6'
  harmony: analogous
  neutral: cool
  suits: AI assistants and generative tools, whose users expect it.
  avoid: Standing apart from other AI products.

- id: lavender
  name: Lavender purple
  seed: '#c3b2ee'
  harmony: analogous
  neutral: tinted
  suits: Sleep stories, meditation and aromatherapy.
  avoid: Deadlines and alerts.

- id: aubergine
  name: Aubergine purple
  seed: '#4a1d4f'
  harmony: triadic
  neutral: warm
  suits: Team chat and intranets; a dark sidebar with lively badges.
  avoid: Fresh food.

- id: plum
  name: Plum purple
  seed: '#762f6b'
  harmony: split
  neutral: warm
  suits: Theatre, opera and arts booking.
  avoid: Hardware and tools.

- id: grape
  name: Grape purple
  seed: '#8437c9'
  harmony: triadic
  neutral: pure
  suits: Live streaming and gaming communities.
  avoid: Older, formal audiences.

- id: orchid
  name: Orchid purple
  seed: '#d68ae6'
  harmony: complementary
  neutral: pure
  suits: Cosmetics, nail bars and creative classes.
  avoid: Logistics.

- id: heather
  name: Heather purple
  seed: '#74618f'
  harmony: split
  neutral: warm
  suits: Knitting, book clubs and retirement hobbies.
  avoid: High-energy launches.

- id: amethyst
  name: Amethyst purple
  seed: '#6a3fa6'
  harmony: monochrome
  neutral: tinted
  suits: Tarot, astrology and fantasy role-play.
  avoid: Evidence-based medicine.

- id: iris
  name: Iris purple
  seed: '#5b4fd6'
  harmony: split
  neutral: pure
  suits: Design tools and whiteboards, where selection must differ from the user's own artwork.
  avoid: Heritage crafts.

- id: ultraviolet
  name: Ultraviolet purple
  seed: '#4b16c9'
  harmony: complementary
  neutral: cool
  suits: Crypto wallets and trading, with an acid accent.
  avoid: People who need reassurance about risk.

- id: mulberry
  name: Mulberry purple
  seed: '#6d2850'
  harmony: monochrome
  neutral: warm
  suits: Leather goods, perfume and boutique retail.
  avoid: Multi-series charts.

- id: lilac
  name: Lilac purple
  seed: '#b99cf0'
  harmony: triadic
  neutral: warm
  suits: Flashcards and homework help for teenagers.
  avoid: Professional certification.

- id: twilight
  name: Twilight purple
  seed: '#3d3270'
  harmony: analogous
  neutral: tinted
  suits: Podcasts and audiobooks heard in the evening.
  avoid: Outdoor daylight use.

- id: stain-violet
  name: Lab-stain violet purple
  seed: '#5e3a9e'
  harmony: split
  neutral: cool
  suits: Genomics, microscopy and lab notebooks; violet against yellow survives red-green colour blindness.
  avoid: Rustic brands.

- id: beetroot
  name: Beetroot purple
  seed: '#861f5c'
  harmony: complementary
  neutral: warm
  suits: Vegetable boxes, nutrition plans and community kitchens.
  avoid: Cool, technical tools.

# Browns

- id: espresso
  name: Espresso brown
  seed: '#43291d'
  harmony: analogous
  neutral: warm
  suits: Coffee roasters and subscriptions.
  avoid: Links in running text, which need an underline to be found.

- id: cocoa
  name: Cocoa brown
  seed: '#63392b'
  harmony: split
  neutral: tinted
  suits: Chocolate, baking and gift boxes.
  avoid: Fitness and diet.

- id: saddle
  name: Saddle brown
  seed: '#8a5226'
  harmony: monochrome
  neutral: warm
  suits: Barbers, bootmakers and riding schools.
  avoid: Digital-first brands.

- id: kraft
  name: Kraft brown
  seed: '#c9a574'
  harmony: complementary
  neutral: tinted
  suits: Refill shops, packaging and handmade marketplaces.
  avoid: Glossy electronics.

- id: sepia
  name: Sepia brown
  seed: '#6f5233'
  harmony: monochrome
  neutral: tinted
  suits: Archives, family history and e-readers.
  avoid: Live, changing data.

- id: walnut
  name: Walnut brown
  seed: '#594030'
  harmony: complementary
  neutral: warm
  suits: Furniture, joinery and hi-fi.
  avoid: Bargain retail.

- id: sandstone
  name: Sandstone beige
  seed: '#d6bf9f'
  harmony: triadic
  neutral: warm
  suits: Archaeology, walking tours and field guides.
  avoid: Interfaces with many disabled states, which look the same.

- id: clay
  name: Clay brown
  seed: '#96604a'
  harmony: analogous
  neutral: tinted
  suits: Natural skincare, ceramics classes and retreats.
  avoid: Precision engineering.

- id: peat
  name: Peat brown
  seed: '#4d4326'
  harmony: split
  neutral: warm
  suits: Whisky, soil science and allotments.
  avoid: Airy, optimistic launches.

- id: oat
  name: Oat beige
  seed: '#ddd0b8'
  harmony: monochrome
  neutral: warm
  suits: Linen, capsule wardrobes and minimalist shops.
  avoid: Tasks with one urgent action.

- id: cello
  name: Cello brown
  seed: '#7d3f1c'
  harmony: triadic
  neutral: warm
  suits: Music schools, sheet music and concert programmes.
  avoid: Electronic music.

# Greys and blacks

- id: true-black
  name: True black
  seed: '#000000'
  harmony: monochrome
  neutral: pure
  suits: Fashion, photography and architecture portfolios, where pictures are the only colour.
  avoid: Apps that show state by hue.

- id: graphite
  name: Graphite grey
  seed: '#2b2e33'
  harmony: complementary
  neutral: cool
  suits: 'Developer tools and deployment dashboards: grey controls and one warm accent.'
  avoid: Cheerful consumer products.

- id: darkroom
  name: Darkroom grey
  seed: '#4d4d4d'
  harmony: monochrome
  neutral: pure
  suits: Photo and video editors, whose surroundings must not bias colour.
  avoid: First-time users who need a guide to the next step.

- id: sumi
  name: Sumi ink black
  seed: '#24211d'
  harmony: monochrome
  neutral: warm
  suits: Distraction-free writing and poetry.
  avoid: Catalogues with many categories.

- id: concrete
  name: Concrete grey
  seed: '#6b6b66'
  harmony: triadic
  neutral: pure
  suits: Architecture practices and urban planning.
  avoid: Care and comfort.

- id: gunmetal
  name: Gunmetal grey
  seed: '#37434d'
  harmony: split
  neutral: cool
  suits: Cybersecurity consoles, in which only severity has strong colour.
  avoid: Lifestyle content.

- id: pewter
  name: Pewter grey
  seed: '#666d78'
  harmony: analogous
  neutral: cool
  suits: Contracts, e-signatures and document management.
  avoid: Buttons that might be read as disabled.

- id: silver
  name: Silver grey
  seed: '#c4c8ce'
  harmony: monochrome
  neutral: cool
  suits: Device settings and hardware product pages.
  avoid: Low-vision audiences who need strong fills.

- id: e-ink
  name: E-ink black
  seed: '#1a1a1a'
  harmony: monochrome
  neutral: pure
  suits: E-paper displays, printed reports and receipts that must work with no colour.
  avoid: Landing pages that must catch the eye.

- id: warm-stone
  name: Warm stone grey
  seed: '#6e655c'
  harmony: complementary
  neutral: warm
  suits: Funeral directors, wills and estate planning.
  avoid: Celebration.

- id: chalkboard
  name: Chalkboard green-black
  seed: '#263630'
  harmony: triadic
  neutral: tinted
  suits: Maths lessons, lecture notes and café menus.
  avoid: Sleek consumer electronics.

- id: desktop-teal
  name: Desktop teal and grey
  seed: '#007a7a'
  harmony: triadic
  neutral: pure
  suits: Nostalgic nineties desktops, emulators and personal sites.
  avoid: Anything that must look maintained.

- id: storm
  name: Storm grey
  seed: '#46536b'
  harmony: complementary
  neutral: tinted
  suits: Incident response and status pages; steady while all else is red.
  avoid: Playful onboarding.

- id: asphalt
  name: Asphalt grey
  seed: '#30343a'
  harmony: triadic
  neutral: pure
  suits: Car hire, fleet management and road works, with bright markers on a map.
  avoid: Nature and wellbeing.
