BEGIN TRANSACTION;
CREATE TABLE handled (interaction INTEGER PRIMARY KEY) STRICT;
INSERT INTO "handled" VALUES(1456074443980800041);
INSERT INTO "handled" VALUES(1456074443980800043);
INSERT INTO "handled" VALUES(1456074443980800045);
INSERT INTO "handled" VALUES(1456074443980800047);
INSERT INTO "handled" VALUES(1456074443980800049);
INSERT INTO "handled" VALUES(1456074443980800051);
INSERT INTO "handled" VALUES(1456074443980800053);
INSERT INTO "handled" VALUES(1456074443980800055);
INSERT INTO "handled" VALUES(1456074443980800057);
INSERT INTO "handled" VALUES(1456074443980800059);
INSERT INTO "handled" VALUES(1456074443980800062);
INSERT INTO "handled" VALUES(1456074443980800064);
INSERT INTO "handled" VALUES(1456074443980800068);
INSERT INTO "handled" VALUES(1456074443980800078);
INSERT INTO "handled" VALUES(1456074443980800080);
INSERT INTO "handled" VALUES(1456074443980800082);
INSERT INTO "handled" VALUES(1456074443980800084);
INSERT INTO "handled" VALUES(1456074443980800086);
INSERT INTO "handled" VALUES(1456074443980800088);
INSERT INTO "handled" VALUES(1456074443980800090);
INSERT INTO "handled" VALUES(1456074443980800092);
INSERT INTO "handled" VALUES(1456074443980800094);
INSERT INTO "handled" VALUES(1456074443980800096);
INSERT INTO "handled" VALUES(1456074443980800099);
INSERT INTO "handled" VALUES(1456074443980800101);
INSERT INTO "handled" VALUES(1456074443980800105);
INSERT INTO "handled" VALUES(1456074443980800115);
INSERT INTO "handled" VALUES(1456074443980800117);
INSERT INTO "handled" VALUES(1456074443980800119);
INSERT INTO "handled" VALUES(1456074443980800121);
INSERT INTO "handled" VALUES(1456074443980800123);
INSERT INTO "handled" VALUES(1456074443980800125);
INSERT INTO "handled" VALUES(1456074443980800127);
INSERT INTO "handled" VALUES(1456074443980800129);
INSERT INTO "handled" VALUES(1456074443980800131);
INSERT INTO "handled" VALUES(1456074443980800133);
INSERT INTO "handled" VALUES(1456074443980800136);
INSERT INTO "handled" VALUES(1456074443980800138);
INSERT INTO "handled" VALUES(1456074443980800142);
INSERT INTO "handled" VALUES(1456074443980800152);
INSERT INTO "handled" VALUES(1456074443980800154);
INSERT INTO "handled" VALUES(1456074443980800157);
INSERT INTO "handled" VALUES(1456074443980800159);
INSERT INTO "handled" VALUES(1456074443980800161);
INSERT INTO "handled" VALUES(1456074443980800163);
INSERT INTO "handled" VALUES(1456074443980800165);
INSERT INTO "handled" VALUES(1456074443980800167);
INSERT INTO "handled" VALUES(1456074443980800169);
INSERT INTO "handled" VALUES(1456074443980800171);
INSERT INTO "handled" VALUES(1456074443980800174);
INSERT INTO "handled" VALUES(1456074443980800176);
INSERT INTO "handled" VALUES(1456074443980800180);
INSERT INTO "handled" VALUES(1456074443980800190);
INSERT INTO "handled" VALUES(1456074443980800192);
INSERT INTO "handled" VALUES(1456074443980800194);
INSERT INTO "handled" VALUES(1456074443980800196);
INSERT INTO "handled" VALUES(1456074443980800198);
INSERT INTO "handled" VALUES(1456074443980800200);
INSERT INTO "handled" VALUES(1456074443980800202);
INSERT INTO "handled" VALUES(1456074443980800204);
INSERT INTO "handled" VALUES(1456074443980800206);
INSERT INTO "handled" VALUES(1456074443980800208);
INSERT INTO "handled" VALUES(1456074443980800211);
INSERT INTO "handled" VALUES(1456074443980800213);
INSERT INTO "handled" VALUES(1456074443980800217);
CREATE TABLE journal (
    scope      INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    guild      INTEGER NOT NULL,  -- 0 outside a server
    user       INTEGER NOT NULL,
    at         INTEGER NOT NULL,  -- Unix time
    kind       TEXT NOT NULL CHECK (kind IN ('roll', 'change', 'undo')),
    visibility TEXT NOT NULL CHECK (visibility IN ('public', 'private', 'gm')),
    summary    TEXT NOT NULL,
    detail     TEXT NOT NULL,     -- the rest of the reply, if dice were rolled
    faces      TEXT,              -- JSON: the dice as they fell, by their sides
    typed      TEXT,              -- the notation of a /roll
    request    TEXT,              -- JSON: what it takes to do this again
    undone_by  INTEGER,           -- 0 once it can no longer be undone
    PRIMARY KEY (scope, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "journal" VALUES(1456074443980800037,1,1456074443980800032,1456074443980800037,1767225600,'change','private','**Saved sneak** as d20+2','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,1,1456074443980800032,1456074443980800036,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,2,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann joins the party**: Human Diplomat 1','Intern · 0 of 1,000 XP (+5%)
**6/6 HP**
AC **15** · ST **16** · BHB **+0**
STR **12** (+0) · INT **8** (−1) · WIS **10** (+0)
DEX **10** (+0) · CON **9** (+0) · CHA **13** (+1)
**Handgun** +0 to hit, 1d8+2, 10/10 shots
-# Moves 60/120/180 ft
-# Negotiates with hostile groups on Table 5, and persuades neutral crowds. Uses any weapon or armour.
**Gear** Flashlight, Handgun, Language Facilitator, Light Armor Vest, Med Kit
**3,950 Cr** · load 3/12
-# Scores: Roll 3d6 in order · HP: d6 (6) + 0 CON = **6** · Credits: 3d6 (1, 1, 4) × 1,000 = **6,000**','{"6":[1,6,5,2,3,3,4,5,1,1,6,3,5,1,3,5,2,6,6,1,1,4]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,3,1456074443980800032,1456074443980800036,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,4,1456074443980800032,1456074443980800036,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,5,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,6,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,7,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,8,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,9,1456074443980800032,1456074443980800037,1767225600,'roll','public','d20 (19) + 2 = **21**','','{"20":[19]}','sneak','1456074443980800037 ',NULL);
INSERT INTO "journal" VALUES(1456074443980800041,10,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,11,1456074443980800032,1456074443980800036,1767225600,'change','public','**A fight begins**','','{"6":[2,2]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800041,12,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann takes Rope** from the hold','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,1,1456074443980800032,1456074443980800036,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,2,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann joins the party**: Pure Human Scout 1','**16/16 HP** · **AC 12** · move 7
STR **13** (+1) · DEX **14** (+2) · MIND **11** (+0)
**Skills** Physical 1 · Subterfuge 1 · Technology 1 · Knowledge 1 · Perception 3 · Communication 1 · Survival 3
**Slug Pistol** +4 to hit · 1d8+1 · 15/15 rounds
**Fists** +2 to hit · 1d3+1
Re-rolls 1/1 today · 0/10 EL
-# The book has no weapon damage or armour bonuses: these are ours, or the GM''s
**Gear** Contact, Slug Pistol
**0 Cr** · load 1/52
-# 4d6kh3 (3, 2, ~~1~~, 6) = **11**, 4d6kh3 (4, 4, ~~2~~, 6) = **14**, 4d6kh3 (6, ~~1~~, 2, 5) = **13** · Benefit 11: Contact · No weapon came up, so the Slug Pistol is ours, not the book''s','{"6":[3,2,1,6,4,4,2,6,6,1,2,5,5,6]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,3,1456074443980800032,1456074443980800036,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,4,1456074443980800032,1456074443980800036,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,5,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,6,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,7,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,8,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,9,1456074443980800032,1456074443980800037,1767225600,'roll','public','d20 (9) + 2 = **11**','','{"20":[9]}','sneak','1456074443980800037 ',NULL);
INSERT INTO "journal" VALUES(1456074443980800078,10,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,11,1456074443980800032,1456074443980800036,1767225600,'change','public','**A fight begins**','','{"20":[4,15]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800078,12,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann takes Rope** from the hold','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,1,1456074443980800032,1456074443980800036,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,2,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann joins the party**: Gator 1','**6/6 Life, 10/10 Energy**
Dexterity 6 · Movement 6 · Size 5
Perception 9 · Tech 7 · Psionic 8
Focus 8 · Power 8 · Telepathy 10
**Skills**
Kick 1: target 7, Effect 2
Communicate 1: target 10, Effect 2
Trivia 1: target 10, Effect 2
Robotics 1: target 8, Effect 2
Calm 1: target 9, Effect 2
**Mutations**
Animal Telepathy 1: target 11, Effect 2
Read Thoughts 1: target 11, Effect 2
**0 doubles** · 7 of 9 points for level 2
**Gear** none
**0 Cr** · load 0
-# Strong traits: Psionic, Perception · Weak traits: Size, Movement','{"6":[6,4,3,2,4,6,5,4,6,4,6,4,3,2,4,1,5],"3":[1,3,3]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,3,1456074443980800032,1456074443980800036,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,4,1456074443980800032,1456074443980800036,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,5,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,6,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,7,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,8,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,9,1456074443980800032,1456074443980800037,1767225600,'roll','public','d20 (18) + 2 = **20**','','{"20":[18]}','sneak','1456074443980800037 ',NULL);
INSERT INTO "journal" VALUES(1456074443980800115,10,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,11,1456074443980800032,1456074443980800036,1767225600,'change','public','**A fight begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800115,12,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann takes Rope** from the hold','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,1,1456074443980800032,1456074443980800036,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,2,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann joins the party**: Marines (Captain) 899B57','Age 22 · 1 term · rank 2
Str 8, Dex 9, End 9, Int 11, Edu 5, Soc 7
**Skills** Cutlass-2, Revolver-2
**Fights with** Hands (1D), in no armour
**Career**
-# Began at 18: Cutlass-1
-# Term 1: made Lieutenant, Revolver-1, made Captain, +1 End, Cutlass-2, +1 Dex, Revolver-2, not kept on
-# Mustered out at 22: High Passage, 5,000 Cr
**Gear** High Passage
**5,000 Cr** · load 0','{"18":[14],"6":[5,4,4,3,1,6,4,2,4,3,3,3,4,4,4,3,1,2,2,4,6,5,5,5,2,6,5,1,1,1,5,2,1,4,3,1,1,4,2,2,5,3,2,3,1,3,3,2,1,6,4,2,4,5,1,1,1,5,1,5,5,4,2,6,5,4,2,4,3,4,2,4,1,2,6,6,2,6,2,6,5,3,2,1,6,1,5,6,4,2,6,6,5,4,3,5,2,4,2,3,2,6],"3":[2,1,2,1]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,3,1456074443980800032,1456074443980800036,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,4,1456074443980800032,1456074443980800036,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,5,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,6,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,7,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,8,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,9,1456074443980800032,1456074443980800037,1767225600,'roll','public','d20 (18) + 2 = **20**','','{"20":[18]}','sneak','1456074443980800037 ',NULL);
INSERT INTO "journal" VALUES(1456074443980800152,10,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,11,1456074443980800032,1456074443980800036,1767225600,'change','public','**A fight begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800152,12,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann takes Rope** from the hold','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,1,1456074443980800032,1456074443980800036,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,2,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann joins the party**: Soldier, level 1','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,3,1456074443980800032,1456074443980800036,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,4,1456074443980800032,1456074443980800036,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,5,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,6,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,7,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,8,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,9,1456074443980800032,1456074443980800037,1767225600,'roll','public','d20 (10) + 2 = **12**','','{"20":[10]}','sneak','1456074443980800037 ',NULL);
INSERT INTO "journal" VALUES(1456074443980800190,10,1456074443980800032,1456074443980800036,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,11,1456074443980800032,1456074443980800036,1767225600,'change','public','**A fight begins**','','{"20":[18,4]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800190,12,1456074443980800032,1456074443980800037,1767225600,'change','public','**Ann takes Rope** from the hold','',NULL,NULL,NULL,NULL);
CREATE TABLE movements (
    scope    INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    holder   TEXT NOT NULL,
    key      TEXT NOT NULL,
    quantity INTEGER NOT NULL,
    claimed  INTEGER NOT NULL,
    spent    INTEGER NOT NULL,
    before   TEXT,              -- JSON: the stack's name, note, price and encumbrance
    after    TEXT,
    secret   INTEGER NOT NULL,  -- a foe's gear is not in the ledger
    PRIMARY KEY (scope, number, holder, key)
) STRICT, WITHOUT ROWID;
INSERT INTO "movements" VALUES(1456074443980800041,2,'character/1','credits',3950,0,0,NULL,'["Credits", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800041,2,'character/1','flashlight',1,0,0,NULL,'["Flashlight", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800041,2,'character/1','handgun',1,0,0,NULL,'["Handgun", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800041,2,'character/1','languagefacilitator',1,0,0,NULL,'["Language Facilitator", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800041,2,'character/1','lightarmorvest',1,0,0,NULL,'["Light Armor Vest", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800041,2,'character/1','medkit',1,0,0,NULL,'["Med Kit", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800041,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800041,12,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800041,12,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800078,2,'character/1','contact',1,0,0,NULL,'["Contact", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800078,2,'character/1','slugpistol',1,0,0,NULL,'["Slug Pistol", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800078,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800078,11,'character/5','blade',1,0,0,NULL,'["Blade", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800078,11,'character/5','militaryarmour',1,0,0,NULL,'["Military Armour", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800078,11,'character/5','slugrifle',1,0,0,NULL,'["Slug Rifle", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800078,12,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800078,12,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800115,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800115,12,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800115,12,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800152,2,'character/1','credits',5000,0,0,NULL,'["Credits", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800152,2,'character/1','highpassage',1,0,0,NULL,'["High Passage", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800152,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800152,11,'character/5','dagger',1,0,0,NULL,'["Dagger", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800152,12,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800152,12,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800190,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800190,12,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800190,12,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
CREATE TABLE records (
    scope   INTEGER NOT NULL,
    subject TEXT NOT NULL,  -- kind/key, such as sheet/3
    body    TEXT NOT NULL,  -- JSON
    PRIMARY KEY (scope, subject)
) STRICT, WITHOUT ROWID;
INSERT INTO "records" VALUES(1456074443980800000,'registration/','{"digest":"107da5823803e436ce6c42f5e397c781913750f569f1ff116fc7ab8f5f6055ce"}');
INSERT INTO "records" VALUES(1456074443980800032,'channel/1456074443980800040','{"campaign":1456074443980800041}');
INSERT INTO "records" VALUES(1456074443980800032,'channel/1456074443980800077','{"campaign":1456074443980800078}');
INSERT INTO "records" VALUES(1456074443980800032,'channel/1456074443980800114','{"campaign":1456074443980800115}');
INSERT INTO "records" VALUES(1456074443980800032,'channel/1456074443980800151','{"campaign":1456074443980800152}');
INSERT INTO "records" VALUES(1456074443980800032,'channel/1456074443980800189','{"campaign":1456074443980800190}');
INSERT INTO "records" VALUES(1456074443980800032,'listing/1456074443980800041','{}');
INSERT INTO "records" VALUES(1456074443980800032,'listing/1456074443980800078','{}');
INSERT INTO "records" VALUES(1456074443980800032,'listing/1456074443980800115','{}');
INSERT INTO "records" VALUES(1456074443980800032,'listing/1456074443980800152','{}');
INSERT INTO "records" VALUES(1456074443980800032,'listing/1456074443980800190','{}');
INSERT INTO "records" VALUES(1456074443980800037,'macro/sneak','{"dice":"d20+2"}');
INSERT INTO "records" VALUES(1456074443980800041,'boards/','{"live":[{"topic":"tracker:4","channel":1456074443980800040,"message":1456074443980800066,"digest":154676056}]}');
INSERT INTO "records" VALUES(1456074443980800041,'campaign/','{"name":"Weyn","game":"troopers","gms":[1456074443980800036]}');
INSERT INTO "records" VALUES(1456074443980800041,'character/1','{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "records" VALUES(1456074443980800041,'character/5','{"name":"Amoeboid","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800041,'combatant/1','{"fight":1456074443980800040,"side":"party","initiative":2,"turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800041,'combatant/5','{"fight":1456074443980800040,"side":"foes","initiative":2,"turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800041,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800041,'encounter/trap','{"name":"Trap","foes":[["Amoeboid",1]]}');
INSERT INTO "records" VALUES(1456074443980800041,'fight/1456074443980800040','{"id":4}');
INSERT INTO "records" VALUES(1456074443980800041,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800041,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800041,'seat/1456074443980800037','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800041,'serial/','5');
INSERT INTO "records" VALUES(1456074443980800041,'sheet/1','{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":12,"INT":8,"WIS":10,"DEX":10,"CON":9,"CHA":13},"careers":{"Diplomat":{}},"advancing":"Diplomat","hit_dice":[6]}');
INSERT INTO "records" VALUES(1456074443980800041,'sheet/5','{"creature":{"name":"Amoeboid","ac":19,"hd":4,"adder":8,"st":12,"move":"60 ft","attacks":[{"name":"Pseudopod","damage":"1d6+6"}],"ours":"its acid adds 6 to damage"},"extra_hp":18}');
INSERT INTO "records" VALUES(1456074443980800041,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "records" VALUES(1456074443980800041,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800040,"text":"Play"}');
INSERT INTO "records" VALUES(1456074443980800078,'boards/','{"live":[{"topic":"tracker:4","channel":1456074443980800077,"message":1456074443980800103,"digest":3562449389}]}');
INSERT INTO "records" VALUES(1456074443980800078,'campaign/','{"name":"Weyn","game":"blaster","gms":[1456074443980800036]}');
INSERT INTO "records" VALUES(1456074443980800078,'character/1','{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "records" VALUES(1456074443980800078,'character/5','{"name":"Corporate Marine","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800078,'combatant/1','{"fight":1456074443980800077,"side":"party","initiative":6999}');
INSERT INTO "records" VALUES(1456074443980800078,'combatant/5','{"fight":1456074443980800077,"side":"foes","initiative":16999,"turn":{"begun":true}}');
INSERT INTO "records" VALUES(1456074443980800078,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800078,'encounter/trap','{"name":"Trap","foes":[["Corporate Marine 1",1]]}');
INSERT INTO "records" VALUES(1456074443980800078,'fight/1456074443980800077','{"id":4}');
INSERT INTO "records" VALUES(1456074443980800078,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800078,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800078,'seat/1456074443980800037','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800078,'serial/','5');
INSERT INTO "records" VALUES(1456074443980800078,'sheet/1','{"equipped":{"weapon":"slugpistol"},"profession":"Scout","scores":{"DEX":14,"STR":13,"MIND":11}}');
INSERT INTO "records" VALUES(1456074443980800078,'sheet/5','{"equipped":{"weapon":"slugrifle","armour":"militaryarmour"},"profession":"Corporate Marine","scores":{"STR":14,"DEX":13,"MIND":7}}');
INSERT INTO "records" VALUES(1456074443980800078,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "records" VALUES(1456074443980800078,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800077,"text":"Play"}');
INSERT INTO "records" VALUES(1456074443980800115,'boards/','{"live":[{"topic":"tracker:4","channel":1456074443980800114,"message":1456074443980800140,"digest":1597640788}]}');
INSERT INTO "records" VALUES(1456074443980800115,'campaign/','{"name":"Weyn","game":"xerospace","gms":[1456074443980800036]}');
INSERT INTO "records" VALUES(1456074443980800115,'character/1','{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "records" VALUES(1456074443980800115,'character/5','{"name":"Small Psi-Wolf","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800115,'combatant/1','{"fight":1456074443980800114,"side":"party","turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800115,'combatant/5','{"fight":1456074443980800114,"side":"foes","turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800115,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800115,'encounter/trap','{"name":"Trap","foes":[["Small Psi-Wolf",1]]}');
INSERT INTO "records" VALUES(1456074443980800115,'fight/1456074443980800114','{"id":4}');
INSERT INTO "records" VALUES(1456074443980800115,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800115,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800115,'seat/1456074443980800037','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800115,'serial/','5');
INSERT INTO "records" VALUES(1456074443980800115,'sheet/1','{"traits":{"Dexterity":6,"Movement":6,"Size":5,"Perception":9,"Tech":7,"Psionic":8,"Focus":8,"Power":8,"Telepathy":10},"skills":{"Trivia":1,"Robotics":1,"Calm":1,"Communicate":1,"Kick":1,"Animal Telepathy":1,"Read Thoughts":1}}');
INSERT INTO "records" VALUES(1456074443980800115,'sheet/5','{"creature":{"name":"Small Psi-Wolf","life":10,"energy":10,"die_rolls":{"Phase":16,"Claw":22,"Bite":16},"routine":["Scratch","Claw","Nip"]}}');
INSERT INTO "records" VALUES(1456074443980800115,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "records" VALUES(1456074443980800115,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800114,"text":"Play"}');
INSERT INTO "records" VALUES(1456074443980800152,'boards/','{"live":[{"topic":"tracker:4","channel":1456074443980800151,"message":1456074443980800178,"digest":591672396}]}');
INSERT INTO "records" VALUES(1456074443980800152,'campaign/','{"name":"Weyn","game":"traveller","gms":[1456074443980800036]}');
INSERT INTO "records" VALUES(1456074443980800152,'character/1','{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "records" VALUES(1456074443980800152,'character/5','{"name":"Pirate","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800152,'combatant/1','{"fight":1456074443980800151,"side":"party","turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800152,'combatant/5','{"fight":1456074443980800151,"side":"foes","turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800152,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800152,'encounter/trap','{"name":"Trap","foes":[["Pirate",1]]}');
INSERT INTO "records" VALUES(1456074443980800152,'fight/1456074443980800151','{"id":4}');
INSERT INTO "records" VALUES(1456074443980800152,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800152,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800152,'seat/1456074443980800037','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800152,'serial/','5');
INSERT INTO "records" VALUES(1456074443980800152,'sheet/1','{"scores":{"Str":8,"Dex":9,"End":9,"Int":11,"Edu":5,"Soc":7},"career":"Marines","rank":2,"terms":1,"age":22,"skills":{"Cutlass":2,"Revolver":2},"history":["Began at 18: Cutlass-1","Term 1: made Lieutenant, Revolver-1, made Captain, +1 End, Cutlass-2, +1 Dex, Revolver-2, not kept on","Mustered out at 22: High Passage, 5,000 Cr"]}');
INSERT INTO "records" VALUES(1456074443980800152,'sheet/5','{"equipped":{"weapon":"dagger"},"scores":{"Str":2,"Dex":8,"End":7,"Int":4,"Edu":12,"Soc":6},"career":"Pirate","rank":1,"terms":3,"age":30,"skills":{"Brawling":1,"Gunnery":1,"Dagger":2,"Pilot":1,"Navigation":1},"history":["Began at 18: Brawling-1","Term 1: Gunnery-1, Dagger-1","Term 2: made Henchman, Dagger-2, Pilot-1","Term 3: Navigation-1, not kept on","Mustered out at 30: +1 Int, -1 Soc, 10,000 Cr"],"place":1}');
INSERT INTO "records" VALUES(1456074443980800152,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "records" VALUES(1456074443980800152,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800151,"text":"Play"}');
INSERT INTO "records" VALUES(1456074443980800190,'boards/','{"live":[{"topic":"tracker:4","channel":1456074443980800189,"message":1456074443980800215,"digest":2020891035}]}');
INSERT INTO "records" VALUES(1456074443980800190,'campaign/','{"name":"Weyn","game":"vitality","gms":[1456074443980800036]}');
INSERT INTO "records" VALUES(1456074443980800190,'character/1','{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "records" VALUES(1456074443980800190,'character/5','{"name":"Skitterer","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800190,'combatant/1','{"fight":1456074443980800189,"side":"party","initiative":20999,"turn":{"begun":true}}');
INSERT INTO "records" VALUES(1456074443980800190,'combatant/5','{"fight":1456074443980800189,"side":"foes","initiative":6999}');
INSERT INTO "records" VALUES(1456074443980800190,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800190,'encounter/trap','{"name":"Trap","foes":[["Skitterer",1]]}');
INSERT INTO "records" VALUES(1456074443980800190,'fight/1456074443980800189','{"id":4}');
INSERT INTO "records" VALUES(1456074443980800190,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800190,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800190,'seat/1456074443980800037','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800190,'serial/','5');
INSERT INTO "records" VALUES(1456074443980800190,'sheet/1','{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19}],"seal":"intact"}');
INSERT INTO "records" VALUES(1456074443980800190,'sheet/5','{"profession":"Skitterer","monster":true,"vitality":6,"ac":14,"touch":13,"attack":2,"attacks":1,"initiative":2,"saves":{"Fortitude":2,"Reflex":3},"weapons":[{"name":"Claws","damage":[{"count":1,"sides":6,"type":"slashing"}]}]}');
INSERT INTO "records" VALUES(1456074443980800190,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "records" VALUES(1456074443980800190,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800189,"text":"Play"}');
CREATE TABLE revisions (
    scope   INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    owner   INTEGER NOT NULL,  -- the record's own scope
    subject TEXT NOT NULL,
    before  TEXT,
    after   TEXT,
    PRIMARY KEY (scope, number, owner, subject)
) STRICT, WITHOUT ROWID;
INSERT INTO "revisions" VALUES(1456074443980800037,1,1456074443980800037,'macro/sneak',NULL,'{"dice":"d20+2"}');
INSERT INTO "revisions" VALUES(1456074443980800041,1,1456074443980800032,'channel/1456074443980800040',NULL,'{"campaign":1456074443980800041}');
INSERT INTO "revisions" VALUES(1456074443980800041,1,1456074443980800032,'listing/1456074443980800041',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800041,1,1456074443980800041,'campaign/',NULL,'{"name":"Weyn","game":"troopers","gms":[1456074443980800036]}');
INSERT INTO "revisions" VALUES(1456074443980800041,2,1456074443980800041,'character/1',NULL,'{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "revisions" VALUES(1456074443980800041,2,1456074443980800041,'seat/1456074443980800037',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800041,2,1456074443980800041,'sheet/1',NULL,'{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":12,"INT":8,"WIS":10,"DEX":10,"CON":9,"CHA":13},"careers":{"Diplomat":{}},"advancing":"Diplomat","hit_dice":[6]}');
INSERT INTO "revisions" VALUES(1456074443980800041,4,1456074443980800041,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800041,5,1456074443980800041,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800041,6,1456074443980800041,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "revisions" VALUES(1456074443980800041,7,1456074443980800041,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800041,8,1456074443980800041,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800040,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800041,10,1456074443980800041,'encounter/trap',NULL,'{"name":"Trap","foes":[["Amoeboid",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800041,11,1456074443980800041,'character/5',NULL,'{"name":"Amoeboid","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800041,11,1456074443980800041,'combatant/1',NULL,'{"fight":1456074443980800040,"side":"party","initiative":2,"turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800041,11,1456074443980800041,'combatant/5',NULL,'{"fight":1456074443980800040,"side":"foes","initiative":2,"turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800041,11,1456074443980800041,'fight/1456074443980800040',NULL,'{"id":4}');
INSERT INTO "revisions" VALUES(1456074443980800041,11,1456074443980800041,'sheet/5',NULL,'{"creature":{"name":"Amoeboid","ac":19,"hd":4,"adder":8,"st":12,"move":"60 ft","attacks":[{"name":"Pseudopod","damage":"1d6+6"}],"ours":"its acid adds 6 to damage"},"extra_hp":18}');
INSERT INTO "revisions" VALUES(1456074443980800078,1,1456074443980800032,'channel/1456074443980800077',NULL,'{"campaign":1456074443980800078}');
INSERT INTO "revisions" VALUES(1456074443980800078,1,1456074443980800032,'listing/1456074443980800078',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800078,1,1456074443980800078,'campaign/',NULL,'{"name":"Weyn","game":"blaster","gms":[1456074443980800036]}');
INSERT INTO "revisions" VALUES(1456074443980800078,2,1456074443980800078,'character/1',NULL,'{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "revisions" VALUES(1456074443980800078,2,1456074443980800078,'seat/1456074443980800037',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800078,2,1456074443980800078,'sheet/1',NULL,'{"equipped":{"weapon":"slugpistol"},"profession":"Scout","scores":{"DEX":14,"STR":13,"MIND":11}}');
INSERT INTO "revisions" VALUES(1456074443980800078,4,1456074443980800078,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800078,5,1456074443980800078,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800078,6,1456074443980800078,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "revisions" VALUES(1456074443980800078,7,1456074443980800078,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800078,8,1456074443980800078,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800077,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800078,10,1456074443980800078,'encounter/trap',NULL,'{"name":"Trap","foes":[["Corporate Marine 1",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800078,11,1456074443980800078,'character/5',NULL,'{"name":"Corporate Marine","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800078,11,1456074443980800078,'combatant/1',NULL,'{"fight":1456074443980800077,"side":"party","initiative":6999}');
INSERT INTO "revisions" VALUES(1456074443980800078,11,1456074443980800078,'combatant/5',NULL,'{"fight":1456074443980800077,"side":"foes","initiative":16999,"turn":{"begun":true}}');
INSERT INTO "revisions" VALUES(1456074443980800078,11,1456074443980800078,'fight/1456074443980800077',NULL,'{"id":4}');
INSERT INTO "revisions" VALUES(1456074443980800078,11,1456074443980800078,'sheet/5',NULL,'{"equipped":{"weapon":"slugrifle","armour":"militaryarmour"},"profession":"Corporate Marine","scores":{"STR":14,"DEX":13,"MIND":7}}');
INSERT INTO "revisions" VALUES(1456074443980800115,1,1456074443980800032,'channel/1456074443980800114',NULL,'{"campaign":1456074443980800115}');
INSERT INTO "revisions" VALUES(1456074443980800115,1,1456074443980800032,'listing/1456074443980800115',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800115,1,1456074443980800115,'campaign/',NULL,'{"name":"Weyn","game":"xerospace","gms":[1456074443980800036]}');
INSERT INTO "revisions" VALUES(1456074443980800115,2,1456074443980800115,'character/1',NULL,'{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "revisions" VALUES(1456074443980800115,2,1456074443980800115,'seat/1456074443980800037',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800115,2,1456074443980800115,'sheet/1',NULL,'{"traits":{"Dexterity":6,"Movement":6,"Size":5,"Perception":9,"Tech":7,"Psionic":8,"Focus":8,"Power":8,"Telepathy":10},"skills":{"Trivia":1,"Robotics":1,"Calm":1,"Communicate":1,"Kick":1,"Animal Telepathy":1,"Read Thoughts":1}}');
INSERT INTO "revisions" VALUES(1456074443980800115,4,1456074443980800115,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800115,5,1456074443980800115,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800115,6,1456074443980800115,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "revisions" VALUES(1456074443980800115,7,1456074443980800115,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800115,8,1456074443980800115,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800114,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800115,10,1456074443980800115,'encounter/trap',NULL,'{"name":"Trap","foes":[["Small Psi-Wolf",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800115,11,1456074443980800115,'character/5',NULL,'{"name":"Small Psi-Wolf","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800115,11,1456074443980800115,'combatant/1',NULL,'{"fight":1456074443980800114,"side":"party","turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800115,11,1456074443980800115,'combatant/5',NULL,'{"fight":1456074443980800114,"side":"foes","turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800115,11,1456074443980800115,'fight/1456074443980800114',NULL,'{"id":4}');
INSERT INTO "revisions" VALUES(1456074443980800115,11,1456074443980800115,'sheet/5',NULL,'{"creature":{"name":"Small Psi-Wolf","life":10,"energy":10,"die_rolls":{"Phase":16,"Claw":22,"Bite":16},"routine":["Scratch","Claw","Nip"]}}');
INSERT INTO "revisions" VALUES(1456074443980800152,1,1456074443980800032,'channel/1456074443980800151',NULL,'{"campaign":1456074443980800152}');
INSERT INTO "revisions" VALUES(1456074443980800152,1,1456074443980800032,'listing/1456074443980800152',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800152,1,1456074443980800152,'campaign/',NULL,'{"name":"Weyn","game":"traveller","gms":[1456074443980800036]}');
INSERT INTO "revisions" VALUES(1456074443980800152,2,1456074443980800152,'character/1',NULL,'{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "revisions" VALUES(1456074443980800152,2,1456074443980800152,'seat/1456074443980800037',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800152,2,1456074443980800152,'sheet/1',NULL,'{"scores":{"Str":8,"Dex":9,"End":9,"Int":11,"Edu":5,"Soc":7},"career":"Marines","rank":2,"terms":1,"age":22,"skills":{"Cutlass":2,"Revolver":2},"history":["Began at 18: Cutlass-1","Term 1: made Lieutenant, Revolver-1, made Captain, +1 End, Cutlass-2, +1 Dex, Revolver-2, not kept on","Mustered out at 22: High Passage, 5,000 Cr"]}');
INSERT INTO "revisions" VALUES(1456074443980800152,4,1456074443980800152,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800152,5,1456074443980800152,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800152,6,1456074443980800152,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "revisions" VALUES(1456074443980800152,7,1456074443980800152,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800152,8,1456074443980800152,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800151,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800152,10,1456074443980800152,'encounter/trap',NULL,'{"name":"Trap","foes":[["Pirate",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800152,11,1456074443980800152,'character/5',NULL,'{"name":"Pirate","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800152,11,1456074443980800152,'combatant/1',NULL,'{"fight":1456074443980800151,"side":"party","turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800152,11,1456074443980800152,'combatant/5',NULL,'{"fight":1456074443980800151,"side":"foes","turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800152,11,1456074443980800152,'fight/1456074443980800151',NULL,'{"id":4}');
INSERT INTO "revisions" VALUES(1456074443980800152,11,1456074443980800152,'sheet/5',NULL,'{"equipped":{"weapon":"dagger"},"scores":{"Str":2,"Dex":8,"End":7,"Int":4,"Edu":12,"Soc":6},"career":"Pirate","rank":1,"terms":3,"age":30,"skills":{"Brawling":1,"Gunnery":1,"Dagger":2,"Pilot":1,"Navigation":1},"history":["Began at 18: Brawling-1","Term 1: Gunnery-1, Dagger-1","Term 2: made Henchman, Dagger-2, Pilot-1","Term 3: Navigation-1, not kept on","Mustered out at 30: +1 Int, -1 Soc, 10,000 Cr"],"place":1}');
INSERT INTO "revisions" VALUES(1456074443980800190,1,1456074443980800032,'channel/1456074443980800189',NULL,'{"campaign":1456074443980800190}');
INSERT INTO "revisions" VALUES(1456074443980800190,1,1456074443980800032,'listing/1456074443980800190',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800190,1,1456074443980800190,'campaign/',NULL,'{"name":"Weyn","game":"vitality","gms":[1456074443980800036]}');
INSERT INTO "revisions" VALUES(1456074443980800190,2,1456074443980800190,'character/1',NULL,'{"name":"Ann","owner":1456074443980800037}');
INSERT INTO "revisions" VALUES(1456074443980800190,2,1456074443980800190,'seat/1456074443980800037',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800190,2,1456074443980800190,'sheet/1',NULL,'{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19}],"seal":"intact"}');
INSERT INTO "revisions" VALUES(1456074443980800190,4,1456074443980800190,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800190,5,1456074443980800190,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800190,6,1456074443980800190,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}]}');
INSERT INTO "revisions" VALUES(1456074443980800190,7,1456074443980800190,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800190,8,1456074443980800190,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800032,"channel":1456074443980800189,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800190,10,1456074443980800190,'encounter/trap',NULL,'{"name":"Trap","foes":[["Skitterer",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800190,11,1456074443980800190,'character/5',NULL,'{"name":"Skitterer","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800190,11,1456074443980800190,'combatant/1',NULL,'{"fight":1456074443980800189,"side":"party","initiative":20999,"turn":{"begun":true}}');
INSERT INTO "revisions" VALUES(1456074443980800190,11,1456074443980800190,'combatant/5',NULL,'{"fight":1456074443980800189,"side":"foes","initiative":6999}');
INSERT INTO "revisions" VALUES(1456074443980800190,11,1456074443980800190,'fight/1456074443980800189',NULL,'{"id":4}');
INSERT INTO "revisions" VALUES(1456074443980800190,11,1456074443980800190,'sheet/5',NULL,'{"profession":"Skitterer","monster":true,"vitality":6,"ac":14,"touch":13,"attack":2,"attacks":1,"initiative":2,"saves":{"Fortitude":2,"Reflex":3},"weapons":[{"name":"Claws","damage":[{"count":1,"sides":6,"type":"slashing"}]}]}');
CREATE TABLE stacks (
    scope       INTEGER NOT NULL,
    holder      TEXT NOT NULL,  -- the subject of a character or a container
    key         TEXT NOT NULL,
    name        TEXT NOT NULL,
    note        TEXT NOT NULL,
    price       INTEGER,
    encumbrance REAL,
    quantity    INTEGER NOT NULL CHECK (quantity > 0),
    claimed     INTEGER NOT NULL CHECK (claimed BETWEEN 0 AND quantity),
    spent       INTEGER NOT NULL CHECK (spent >= 0),
    PRIMARY KEY (scope, holder, key)
) STRICT, WITHOUT ROWID;
INSERT INTO "stacks" VALUES(1456074443980800041,'character/1','credits','Credits','',NULL,NULL,3950,0,0);
INSERT INTO "stacks" VALUES(1456074443980800041,'character/1','flashlight','Flashlight','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800041,'character/1','handgun','Handgun','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800041,'character/1','languagefacilitator','Language Facilitator','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800041,'character/1','lightarmorvest','Light Armor Vest','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800041,'character/1','medkit','Med Kit','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800041,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800041,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
INSERT INTO "stacks" VALUES(1456074443980800078,'character/1','contact','Contact','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800078,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800078,'character/1','slugpistol','Slug Pistol','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800078,'character/5','blade','Blade','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800078,'character/5','militaryarmour','Military Armour','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800078,'character/5','slugrifle','Slug Rifle','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800078,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
INSERT INTO "stacks" VALUES(1456074443980800115,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800115,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
INSERT INTO "stacks" VALUES(1456074443980800152,'character/1','credits','Credits','',NULL,NULL,5000,0,0);
INSERT INTO "stacks" VALUES(1456074443980800152,'character/1','highpassage','High Passage','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800152,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800152,'character/5','dagger','Dagger','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800152,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
INSERT INTO "stacks" VALUES(1456074443980800190,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800190,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
CREATE INDEX journal_changes ON journal (scope, number) WHERE kind != 'roll';
CREATE INDEX journal_typed ON journal (user, guild, at) WHERE typed IS NOT NULL;
CREATE INDEX movements_by_item ON movements (scope, key, number);
CREATE INDEX records_due ON records (body ->> 'due') WHERE subject GLOB 'timer.*';
COMMIT;
PRAGMA user_version = 1;
