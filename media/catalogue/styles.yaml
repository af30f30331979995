# Visual styles. `with` names a palette and a font pairing that go well with one. `shape` and `page` are what the
# preview draws and the tokens are made from.

- id: quiet-workspace
  name: Quiet workspace
  look: Near-white panels, hairline borders and one colour kept for the next action.
  suits: SaaS and productivity tools that people keep open all day, such as project trackers, CRMs and team wikis.
  avoid: Launches and consumer brands that must be remembered after one visit.
  rules: One filled button a view. Separate with space first and a 1px line second. Shadows only under menus and dialogs.
  with: [indigo-desk, inter-alone]
  shape: { radiusPx: 6, borderPx: 1, depth: soft, density: regular, ratio: 1.2 }
  page: { header: plain, ground: plain, list: rows, labels: plain, motion: quick }

- id: editorial
  name: Editorial
  look: Large serif headlines, ruled columns and almost no boxes, like a well-set magazine.
  suits: Newsletters, essays, blogs and publishers whose readers stay for ten minutes or more.
  avoid: Screens that are mostly controls or figures.
  rules: Text 60 to 70 characters wide. Rules, not cards. Colour only on links and section labels. Pictures may break the column.
  with: [oxblood, fraunces-source-sans]
  shape: { radiusPx: 0, borderPx: 1, depth: flat, density: spacious, ratio: 1.333 }
  page: { header: rule, ground: plain, list: rows, labels: caps, motion: gentle }

- id: neo-brutalist
  name: Neo-brutalist
  look: Thick ink outlines, solid offset shadows and slabs of loud flat colour.
  suits: Indie products, creator tools and student audiences that distrust corporate polish.
  avoid: Health, money or grief, and dense tables, where every outline competes.
  rules: 2px outlines on all that can be pressed. Shadows 4px down and right with no blur; a press moves the control onto its shadow. No gradients.
  with: [taxi-yellow, space-grotesk-work-sans]
  shape: { radiusPx: 4, borderPx: 2, depth: hard, density: regular, ratio: 1.3 }
  page: { header: block, ground: dots, list: cards, labels: plain, motion: quick }
