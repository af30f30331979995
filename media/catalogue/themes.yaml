# Broad words that people search by. An entry is found by those before a colon if it has a word from after it.

finance fintech money: bank banking payment budgeting accounting invoice trading wealth savings wallet pension insurance
health healthcare medical: patient hospital clinical clinician nurse pharmacy prescription dentist physiotherapy health medication
wellness wellbeing calm: meditation therapy yoga sleep spa breathing counselling restful gentle retreat
kids children: children nursery baby parenting
education edtech learning: school learning course lesson flashcard homework university student quiz exam literacy study
ecommerce shop retail store: shop marketplace checkout grocery retail commerce
dashboard analytics admin: dashboard analytics console monitoring telemetry erp admin
enterprise corporate business b2b: erp b2b enterprise procurement crm consultancy intranet hr saas
developer devtools programming: developer terminal programmer programming api deployment hosting
gaming: game esports leaderboard
food restaurant: restaurant recipe bakery café coffee pizza takeaway delicatessen patisserie cooking dining meal
travel hospitality: hotel holiday flight tourism tour ferry resort
fitness sport: gym running sport football league cycling racket swimming
media publishing blog: news newspaper magazine newsletter essay publisher podcast streaming
government nonprofit: government civic charity petition fundraising
social community: forum chat community meetup dating
minimal minimalist minimalism clean: hairline spare minimalist emptiness nordic swiss zen gallery quiet
playful fun: bouncy chunky plump sticker casual playful sweets
premium elegant luxury: jewellery perfume luxury boutique premium elegant
retro vintage: nostalgic retro nineties seventies typewriter 1920s emulator
accessibility accessible a11y: wcag vision tremor literacy older
