BEGIN TRANSACTION;
CREATE TABLE handled (interaction INTEGER PRIMARY KEY) STRICT;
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
    undone_by  INTEGER, toggles TEXT,           -- 0 once it can no longer be undone
    PRIMARY KEY (scope, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "journal" VALUES(1456074443980800003,1,1456074443980800001,1456074443980800003,1767225600,'change','private','**Saved sneak** as d20+2','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,1,1456074443980800001,1456074443980800002,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,2,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> joins the party**: Human Diplomat 1','Intern · 0 of 1,000 XP (+5%)
**6/6 HP**
AC **15** · ST **16** · BHB **+0**
STR **12** (+0) · INT **8** (−1) · WIS **10** (+0)
DEX **10** (+0) · CON **9** (+0) · CHA **13** (+1)
**Handgun** +0 to hit, 1d8+2, 10/10 shots
-# Moves 60/120/180 ft
-# Negotiates with hostile groups on Table 5, and persuades neutral crowds. Uses any weapon or armour.
**Gear** Flashlight, Handgun, Language Facilitator, Light Armor Vest, Med Kit
**3,950 Cr** · load 3/12
-# Scores: Roll 3d6 in order · HP: d6 (6) + 0 CON = **6** · Credits: 3d6 (1, 1, 4) × 1,000 = **6,000**','{"6":[1,6,5,2,3,3,4,5,1,1,6,3,5,1,3,5,2,6,6,1,1,4]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,3,1456074443980800001,1456074443980800002,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,4,1456074443980800001,1456074443980800002,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,5,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,6,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,7,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,8,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,9,1456074443980800001,1456074443980800003,1767225600,'roll','public','d20 (19) + 2 = **21**','','{"20":[19]}','sneak','{"roll":{"macro_owner":1456074443980800003}}',NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,10,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Undone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[-8]');
INSERT INTO "journal" VALUES(1456074443980800100,11,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Redone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[8]');
INSERT INTO "journal" VALUES(1456074443980800100,12,1456074443980800001,1456074443980800002,1767225600,'change','public','**The GM asks for a throw: STR**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,13,1456074443980800001,1456074443980800003,1767225600,'roll','public','**<c1@1456074443980800003>Ann</c>, STR: failure** (by 8)','d20 (8) + 0 STR = **8** against 16
-# Skill Throw 16 · 25% chance','{"20":[8]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,14,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,15,1456074443980800001,1456074443980800002,1767225600,'change','public','**A fight begins**','','{"6":[3,3]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800100,16,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> takes Rope** from the hold','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,1,1456074443980800001,1456074443980800002,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,2,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> joins the party**: Pure Human Scout 1','**15/15 HP** · **AC 13** · move 8
STR **12** (+1) · DEX **16** (+3) · MIND **12** (+1)
**Skills** Physical 1 · Subterfuge 1 · Technology 1 · Knowledge 1 · Perception 3 · Communication 1 · Survival 6
**Slug Pistol** +5 to hit · 1d8+1 · 15/15 rounds
**Fists** +2 to hit · 1d3+1
Re-rolls 1/1 today · 0/10 EL
-# The book has no weapon damage or armour bonuses: these are ours, or the GM''s
**Gear** Slug Pistol
**0 Cr** · load 1/48
-# 4d6kh3 (2, ~~1~~, 6, 4) = **12**, 4d6kh3 (4, ~~2~~, 6, 6) = **16**, 4d6kh3 (~~1~~, 2, 5, 5) = **12** · Benefit 9: +1 Survival · Benefit 10: +2 Survival · No weapon came up, so the Slug Pistol is ours, not the book''s','{"6":[2,1,6,4,4,2,6,6,1,2,5,5,6,3,5,5]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,3,1456074443980800001,1456074443980800002,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,4,1456074443980800001,1456074443980800002,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,5,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,6,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,7,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,8,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,9,1456074443980800001,1456074443980800003,1767225600,'roll','public','d20 (7) + 2 = **9**','','{"20":[7]}','sneak','{"roll":{"macro_owner":1456074443980800003}}',NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,10,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Undone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[-8]');
INSERT INTO "journal" VALUES(1456074443980800121,11,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Redone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[8]');
INSERT INTO "journal" VALUES(1456074443980800121,12,1456074443980800001,1456074443980800002,1767225600,'change','public','**The GM asks for a throw: Physical**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,13,1456074443980800001,1456074443980800003,1767225600,'roll','public','**<c1@1456074443980800003>Ann</c>, Physical: failure**','d20 (12) + 1 Physical + 1 STR = **14**, to beat 15
-# 35% chance · The usual DC: give another as the difficulty','{"20":[12]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,14,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,15,1456074443980800001,1456074443980800002,1767225600,'change','public','**A fight begins**','','{"20":[8,4]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800121,16,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> takes Rope** from the hold','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,1,1456074443980800001,1456074443980800002,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,2,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> joins the party**: Gator 1','**7/7 Life, 10/10 Energy**
Dexterity 6 · Movement 6 · Size 6
Perception 9 · Tech 6 · Psionic 8
Focus 8 · Power 8 · Telepathy 10
**Skills**
Kick 1: target 7, Effect 2
Communicate 1: target 10, Effect 2
Trivia 1: target 10, Effect 2
Security 1: target 7, Effect 2
Calm 1: target 9, Effect 2
**Mutations**
Read Objects 1: target 11, Effect 2
Read Thoughts 1: target 11, Effect 2
**0 doubles** · 7 of 9 points for level 2
**Gear** none
**0 Cr** · load 0
-# Strong traits: Perception, Psionic · Weak traits: Tech, Movement','{"6":[4,6,5,4,6,2,4,6,4,3,2,4,6,5,5,5,4],"3":[1,3,3]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,3,1456074443980800001,1456074443980800002,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,4,1456074443980800001,1456074443980800002,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,5,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,6,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,7,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,8,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,9,1456074443980800001,1456074443980800003,1767225600,'roll','public','d20 (12) + 2 = **14**','','{"20":[12]}','sneak','{"roll":{"macro_owner":1456074443980800003}}',NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,10,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Undone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[-8]');
INSERT INTO "journal" VALUES(1456074443980800141,11,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Redone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[8]');
INSERT INTO "journal" VALUES(1456074443980800141,12,1456074443980800001,1456074443980800002,1767225600,'change','public','**The GM asks for a throw: Communicate**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,13,1456074443980800001,1456074443980800003,1767225600,'roll','public','**<c1@1456074443980800003>Ann</c>''s Communicate succeeds** at Effect 2','✓ Communicate (1, 3) = **3** against 10
-# 9 Perception + 1 Communicate = 10 (Die Roll 25) · Ideal Effect 2 · 3 attempts at Effect 2 · 87.5% chance','{"6":[3,1]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,14,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,15,1456074443980800001,1456074443980800002,1767225600,'change','public','**A fight begins**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800141,16,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> takes Rope** from the hold','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,1,1456074443980800001,1456074443980800002,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,2,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> joins the party**: Scouts 676873','Age 22 · 1 term
Str 6, Dex 7, End 6, Int 8, Edu 7, Soc 3
**Skills** Pilot-1, Mechanical-1, Gunnery-1
**Fights with** Hands (1D), in no armour
**Career**
-# Began at 18: Pilot-1
-# Term 1: Mechanical-1, Gunnery-1, not kept on
-# Mustered out at 22: 20,000 Cr
**Gear** none
**20,000 Cr** · load 0','{"18":[16],"6":[4,2,4,3,3,3,4,4,4,3,1,2,2,4,6,5,5,2,5,1,1,1],"3":[3,3]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,3,1456074443980800001,1456074443980800002,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,4,1456074443980800001,1456074443980800002,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,5,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,6,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,7,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,8,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,9,1456074443980800001,1456074443980800003,1767225600,'roll','public','d20 (16) + 2 = **18**','','{"20":[16]}','sneak','{"roll":{"macro_owner":1456074443980800003}}',NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,10,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Undone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[-8]');
INSERT INTO "journal" VALUES(1456074443980800161,11,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Redone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[8]');
INSERT INTO "journal" VALUES(1456074443980800161,12,1456074443980800001,1456074443980800002,1767225600,'change','public','**The GM asks for a throw: Pilot**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,13,1456074443980800001,1456074443980800003,1767225600,'roll','public','**<c1@1456074443980800003>Ann</c>, Pilot: failure**','2D (2, 1) + 1 Pilot = **4** against 8+
-# 58.3% chance','{"6":[2,1]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,14,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,15,1456074443980800001,1456074443980800002,1767225600,'change','public','**A fight begins**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800161,16,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> takes Rope** from the hold','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,1,1456074443980800001,1456074443980800002,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,2,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> joins the party**: Soldier, level 1','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,3,1456074443980800001,1456074443980800002,1767225600,'change','public','**3 × Rope added to the hold**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,4,1456074443980800001,1456074443980800002,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,5,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Note: Plot**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,6,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Table saved: Void** · d2, 2 entries','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,7,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Homebrew: Gem**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,8,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Reminder set** for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,9,1456074443980800001,1456074443980800003,1767225600,'roll','public','d20 (18) + 2 = **20**','','{"20":[18]}','sneak','{"roll":{"macro_owner":1456074443980800003}}',NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,10,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Undone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[-8]');
INSERT INTO "journal" VALUES(1456074443980800181,11,1456074443980800001,1456074443980800002,1767225600,'undo','gm','**Redone:** Reminder set for <t:1793145600:R>: Play','',NULL,NULL,NULL,NULL,'[8]');
INSERT INTO "journal" VALUES(1456074443980800181,12,1456074443980800001,1456074443980800002,1767225600,'change','public','**The GM asks for a throw: STR**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,13,1456074443980800001,1456074443980800003,1767225600,'roll','public','**<c1@1456074443980800003>Ann</c>, STR: failure**','d20 (1) + 1 STR = **2** against DC 15
-# The usual DC: give another as the difficulty · 35% chance','{"20":[1]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,14,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Encounter: Trap**','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,15,1456074443980800001,1456074443980800002,1767225600,'change','public','**A fight begins**','','{"20":[5,7]}',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800181,16,1456074443980800001,1456074443980800003,1767225600,'change','public','**<c1@1456074443980800003>Ann</c> takes Rope** from the hold','',NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "movements" VALUES(1456074443980800100,2,'character/1','credits',3950,0,0,NULL,'["Credits", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800100,2,'character/1','flashlight',1,0,0,NULL,'["Flashlight", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800100,2,'character/1','handgun',1,0,0,NULL,'["Handgun", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800100,2,'character/1','languagefacilitator',1,0,0,NULL,'["Language Facilitator", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800100,2,'character/1','lightarmorvest',1,0,0,NULL,'["Light Armor Vest", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800100,2,'character/1','medkit',1,0,0,NULL,'["Med Kit", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800100,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800100,16,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800100,16,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800121,2,'character/1','slugpistol',1,0,0,NULL,'["Slug Pistol", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800121,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800121,15,'character/6','blade',1,0,0,NULL,'["Blade", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800121,15,'character/6','militaryarmour',1,0,0,NULL,'["Military Armour", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800121,15,'character/6','slugrifle',1,0,0,NULL,'["Slug Rifle", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800121,16,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800121,16,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800141,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800141,16,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800141,16,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800161,2,'character/1','credits',20000,0,0,NULL,'["Credits", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800161,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800161,15,'character/6','spear',1,0,0,NULL,'["Spear", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800161,16,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800161,16,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800181,3,'container/0','rope',3,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800181,16,'character/1','rope',1,0,0,NULL,'["Rope", "hemp", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800181,16,'container/0','rope',-1,0,0,'["Rope", "hemp", null, null]','["Rope", "hemp", null, null]',0);
CREATE TABLE records (
    scope   INTEGER NOT NULL,
    subject TEXT NOT NULL,  -- kind/key, such as sheet/3
    body    TEXT NOT NULL,  -- JSON
    PRIMARY KEY (scope, subject)
) STRICT, WITHOUT ROWID;
INSERT INTO "records" VALUES(1456074443980800001,'channel/1456074443980800010','{"campaign":1456074443980800100}');
INSERT INTO "records" VALUES(1456074443980800001,'channel/1456074443980800011','{"campaign":1456074443980800121}');
INSERT INTO "records" VALUES(1456074443980800001,'channel/1456074443980800012','{"campaign":1456074443980800141}');
INSERT INTO "records" VALUES(1456074443980800001,'channel/1456074443980800013','{"campaign":1456074443980800161}');
INSERT INTO "records" VALUES(1456074443980800001,'channel/1456074443980800014','{"campaign":1456074443980800181}');
INSERT INTO "records" VALUES(1456074443980800001,'listing/1456074443980800100','{}');
INSERT INTO "records" VALUES(1456074443980800001,'listing/1456074443980800121','{}');
INSERT INTO "records" VALUES(1456074443980800001,'listing/1456074443980800141','{}');
INSERT INTO "records" VALUES(1456074443980800001,'listing/1456074443980800161','{}');
INSERT INTO "records" VALUES(1456074443980800001,'listing/1456074443980800181','{}');
INSERT INTO "records" VALUES(1456074443980800003,'macro/sneak','{"dice":"d20+2"}');
INSERT INTO "records" VALUES(1456074443980800100,'announced.turn/1456074443980800010','{"fight":5,"round":1,"characters":[1,6]}');
INSERT INTO "records" VALUES(1456074443980800100,'campaign/','{"name":"Weyn","game":"troopers","gms":[1456074443980800002]}');
INSERT INTO "records" VALUES(1456074443980800100,'character/1','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "records" VALUES(1456074443980800100,'character/6','{"name":"Amoeboid","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800100,'combatant/1','{"fight":1456074443980800010,"side":"party","initiative":3,"turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800100,'combatant/6','{"fight":1456074443980800010,"side":"foes","initiative":3,"turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800100,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800100,'encounter/trap','{"name":"Trap","foes":[["Amoeboid",1]]}');
INSERT INTO "records" VALUES(1456074443980800100,'fight/1456074443980800010','{"id":5}');
INSERT INTO "records" VALUES(1456074443980800100,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800100,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800100,'request.answers/4','{"entries":{"1":13}}');
INSERT INTO "records" VALUES(1456074443980800100,'request/4','{"what":"STR","characters":[1]}');
INSERT INTO "records" VALUES(1456074443980800100,'seat/1456074443980800003','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800100,'serial/','6');
INSERT INTO "records" VALUES(1456074443980800100,'sheet/1','{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":12,"INT":8,"WIS":10,"DEX":10,"CON":9,"CHA":13},"careers":{"Diplomat":{}},"advancing":"Diplomat","hit_dice":[6]}');
INSERT INTO "records" VALUES(1456074443980800100,'sheet/6','{"creature":{"name":"Amoeboid","ac":19,"hd":4,"adder":8,"st":12,"move":"60 ft","attacks":[{"name":"Pseudopod","damage":"1d6+6"}],"ours":"its acid adds 6 to damage"},"extra_hp":17}');
INSERT INTO "records" VALUES(1456074443980800100,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "records" VALUES(1456074443980800100,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800010,"text":"Play"}');
INSERT INTO "records" VALUES(1456074443980800121,'announced.turn/1456074443980800011','{"fight":5,"round":1,"characters":[1]}');
INSERT INTO "records" VALUES(1456074443980800121,'campaign/','{"name":"Weyn","game":"blaster","gms":[1456074443980800002]}');
INSERT INTO "records" VALUES(1456074443980800121,'character/1','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "records" VALUES(1456074443980800121,'character/6','{"name":"Corporate Marine","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800121,'combatant/1','{"fight":1456074443980800011,"side":"party","initiative":11999,"turn":{"begun":true}}');
INSERT INTO "records" VALUES(1456074443980800121,'combatant/6','{"fight":1456074443980800011,"side":"foes","initiative":5999}');
INSERT INTO "records" VALUES(1456074443980800121,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800121,'encounter/trap','{"name":"Trap","foes":[["Corporate Marine 1",1]]}');
INSERT INTO "records" VALUES(1456074443980800121,'fight/1456074443980800011','{"id":5}');
INSERT INTO "records" VALUES(1456074443980800121,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800121,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800121,'request.answers/4','{"entries":{"1":13}}');
INSERT INTO "records" VALUES(1456074443980800121,'request/4','{"what":"Physical","characters":[1]}');
INSERT INTO "records" VALUES(1456074443980800121,'seat/1456074443980800003','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800121,'serial/','6');
INSERT INTO "records" VALUES(1456074443980800121,'sheet/1','{"equipped":{"weapon":"slugpistol"},"profession":"Scout","scores":{"DEX":16,"STR":12,"MIND":12},"skills":{"Survival":3}}');
INSERT INTO "records" VALUES(1456074443980800121,'sheet/6','{"equipped":{"weapon":"slugrifle","armour":"militaryarmour"},"profession":"Corporate Marine","scores":{"STR":15,"DEX":13,"MIND":7}}');
INSERT INTO "records" VALUES(1456074443980800121,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "records" VALUES(1456074443980800121,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800011,"text":"Play"}');
INSERT INTO "records" VALUES(1456074443980800141,'announced.turn/1456074443980800012','{"fight":5,"round":1,"characters":[1,6]}');
INSERT INTO "records" VALUES(1456074443980800141,'campaign/','{"name":"Weyn","game":"xerospace","gms":[1456074443980800002]}');
INSERT INTO "records" VALUES(1456074443980800141,'character/1','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "records" VALUES(1456074443980800141,'character/6','{"name":"Small Psi-Wolf","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800141,'combatant/1','{"fight":1456074443980800012,"side":"party","turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800141,'combatant/6','{"fight":1456074443980800012,"side":"foes","turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800141,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800141,'encounter/trap','{"name":"Trap","foes":[["Small Psi-Wolf",1]]}');
INSERT INTO "records" VALUES(1456074443980800141,'fight/1456074443980800012','{"id":5}');
INSERT INTO "records" VALUES(1456074443980800141,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800141,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800141,'request.answers/4','{"entries":{"1":13}}');
INSERT INTO "records" VALUES(1456074443980800141,'request/4','{"what":"Communicate","characters":[1]}');
INSERT INTO "records" VALUES(1456074443980800141,'seat/1456074443980800003','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800141,'serial/','6');
INSERT INTO "records" VALUES(1456074443980800141,'sheet/1','{"traits":{"Dexterity":6,"Movement":6,"Size":6,"Perception":9,"Tech":6,"Psionic":8,"Focus":8,"Power":8,"Telepathy":10},"skills":{"Trivia":1,"Communicate":1,"Kick":1,"Calm":1,"Security":1,"Read Thoughts":1,"Read Objects":1}}');
INSERT INTO "records" VALUES(1456074443980800141,'sheet/6','{"creature":{"name":"Small Psi-Wolf","life":10,"energy":10,"die_rolls":{"Phase":16,"Claw":22,"Bite":16},"routine":["Scratch","Claw","Nip"]}}');
INSERT INTO "records" VALUES(1456074443980800141,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "records" VALUES(1456074443980800141,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800012,"text":"Play"}');
INSERT INTO "records" VALUES(1456074443980800161,'announced.turn/1456074443980800013','{"fight":5,"round":1,"characters":[1,6]}');
INSERT INTO "records" VALUES(1456074443980800161,'campaign/','{"name":"Weyn","game":"traveller","gms":[1456074443980800002]}');
INSERT INTO "records" VALUES(1456074443980800161,'character/1','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "records" VALUES(1456074443980800161,'character/6','{"name":"Pirate","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800161,'combatant/1','{"fight":1456074443980800013,"side":"party","turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800161,'combatant/6','{"fight":1456074443980800013,"side":"foes","turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800161,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800161,'encounter/trap','{"name":"Trap","foes":[["Pirate",1]]}');
INSERT INTO "records" VALUES(1456074443980800161,'fight/1456074443980800013','{"id":5}');
INSERT INTO "records" VALUES(1456074443980800161,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800161,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800161,'request.answers/4','{"entries":{"1":13}}');
INSERT INTO "records" VALUES(1456074443980800161,'request/4','{"what":"Pilot","characters":[1]}');
INSERT INTO "records" VALUES(1456074443980800161,'seat/1456074443980800003','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800161,'serial/','6');
INSERT INTO "records" VALUES(1456074443980800161,'sheet/1','{"scores":{"Str":6,"Dex":7,"End":6,"Int":8,"Edu":7,"Soc":3},"career":"Scouts","terms":1,"age":22,"skills":{"Pilot":1,"Mechanical":1,"Gunnery":1},"history":["Began at 18: Pilot-1","Term 1: Mechanical-1, Gunnery-1, not kept on","Mustered out at 22: 20,000 Cr"]}');
INSERT INTO "records" VALUES(1456074443980800161,'sheet/6','{"equipped":{"weapon":"spear"},"scores":{"Str":12,"Dex":9,"End":8,"Int":8,"Edu":3,"Soc":7},"career":"Pirate","rank":1,"terms":1,"age":22,"skills":{"Brawling":1,"Engineering":1,"Spear":1},"history":["Began at 18: Brawling-1","Term 1: made Henchman, +1 Dex, Engineering-1, Spear-1, not kept on","Mustered out at 22: Middle Passage"],"place":1}');
INSERT INTO "records" VALUES(1456074443980800161,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "records" VALUES(1456074443980800161,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800013,"text":"Play"}');
INSERT INTO "records" VALUES(1456074443980800181,'announced.turn/1456074443980800014','{"fight":5,"round":1,"characters":[6]}');
INSERT INTO "records" VALUES(1456074443980800181,'campaign/','{"name":"Weyn","game":"vitality","gms":[1456074443980800002]}');
INSERT INTO "records" VALUES(1456074443980800181,'character/1','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "records" VALUES(1456074443980800181,'character/6','{"name":"Skitterer","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800181,'combatant/1','{"fight":1456074443980800014,"side":"party","initiative":7999}');
INSERT INTO "records" VALUES(1456074443980800181,'combatant/6','{"fight":1456074443980800014,"side":"foes","initiative":9999,"turn":{"begun":true}}');
INSERT INTO "records" VALUES(1456074443980800181,'container/2','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800181,'encounter/trap','{"name":"Trap","foes":[["Skitterer",1]]}');
INSERT INTO "records" VALUES(1456074443980800181,'fight/1456074443980800014','{"id":5}');
INSERT INTO "records" VALUES(1456074443980800181,'homebrew/gem','{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "records" VALUES(1456074443980800181,'note/plot','{"name":"Plot","text":"Twist"}');
INSERT INTO "records" VALUES(1456074443980800181,'request.answers/4','{"entries":{"1":13}}');
INSERT INTO "records" VALUES(1456074443980800181,'request/4','{"what":"STR","characters":[1]}');
INSERT INTO "records" VALUES(1456074443980800181,'seat/1456074443980800003','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800181,'serial/','6');
INSERT INTO "records" VALUES(1456074443980800181,'sheet/1','{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19}],"seal":"intact"}');
INSERT INTO "records" VALUES(1456074443980800181,'sheet/6','{"profession":"Skitterer","monster":true,"vitality":6,"ac":14,"touch":13,"attack":2,"attacks":1,"initiative":2,"saves":{"Fortitude":2,"Reflex":3},"weapons":[{"name":"Claws","damage":[{"count":1,"sides":6,"type":"slashing"}]}]}');
INSERT INTO "records" VALUES(1456074443980800181,'table/void','{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "records" VALUES(1456074443980800181,'timer.reminder/3','{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800014,"text":"Play"}');
CREATE TABLE revisions (
    scope   INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    owner   INTEGER NOT NULL,  -- the record's own scope
    subject TEXT NOT NULL,
    before  TEXT,
    after   TEXT,
    PRIMARY KEY (scope, number, owner, subject)
) STRICT, WITHOUT ROWID;
INSERT INTO "revisions" VALUES(1456074443980800003,1,1456074443980800003,'macro/sneak',NULL,'{"dice":"d20+2"}');
INSERT INTO "revisions" VALUES(1456074443980800100,1,1456074443980800001,'channel/1456074443980800010',NULL,'{"campaign":1456074443980800100}');
INSERT INTO "revisions" VALUES(1456074443980800100,1,1456074443980800001,'listing/1456074443980800100',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800100,1,1456074443980800100,'campaign/',NULL,'{"name":"Weyn","game":"troopers","gms":[1456074443980800002]}');
INSERT INTO "revisions" VALUES(1456074443980800100,2,1456074443980800100,'character/1',NULL,'{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800100,2,1456074443980800100,'seat/1456074443980800003',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800100,2,1456074443980800100,'sheet/1',NULL,'{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":12,"INT":8,"WIS":10,"DEX":10,"CON":9,"CHA":13},"careers":{"Diplomat":{}},"advancing":"Diplomat","hit_dice":[6]}');
INSERT INTO "revisions" VALUES(1456074443980800100,4,1456074443980800100,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800100,5,1456074443980800100,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800100,6,1456074443980800100,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "revisions" VALUES(1456074443980800100,7,1456074443980800100,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800100,8,1456074443980800100,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800010,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800100,12,1456074443980800100,'request/4',NULL,'{"what":"STR","characters":[1]}');
INSERT INTO "revisions" VALUES(1456074443980800100,14,1456074443980800100,'encounter/trap',NULL,'{"name":"Trap","foes":[["Amoeboid",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800100,15,1456074443980800100,'character/1','{"name":"Ann","owner":1456074443980800003}','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800100,15,1456074443980800100,'character/6',NULL,'{"name":"Amoeboid","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800100,15,1456074443980800100,'combatant/1',NULL,'{"fight":1456074443980800010,"side":"party","initiative":3,"turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800100,15,1456074443980800100,'combatant/6',NULL,'{"fight":1456074443980800010,"side":"foes","initiative":3,"turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800100,15,1456074443980800100,'fight/1456074443980800010',NULL,'{"id":5}');
INSERT INTO "revisions" VALUES(1456074443980800100,15,1456074443980800100,'sheet/6',NULL,'{"creature":{"name":"Amoeboid","ac":19,"hd":4,"adder":8,"st":12,"move":"60 ft","attacks":[{"name":"Pseudopod","damage":"1d6+6"}],"ours":"its acid adds 6 to damage"},"extra_hp":17}');
INSERT INTO "revisions" VALUES(1456074443980800121,1,1456074443980800001,'channel/1456074443980800011',NULL,'{"campaign":1456074443980800121}');
INSERT INTO "revisions" VALUES(1456074443980800121,1,1456074443980800001,'listing/1456074443980800121',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800121,1,1456074443980800121,'campaign/',NULL,'{"name":"Weyn","game":"blaster","gms":[1456074443980800002]}');
INSERT INTO "revisions" VALUES(1456074443980800121,2,1456074443980800121,'character/1',NULL,'{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800121,2,1456074443980800121,'seat/1456074443980800003',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800121,2,1456074443980800121,'sheet/1',NULL,'{"equipped":{"weapon":"slugpistol"},"profession":"Scout","scores":{"DEX":16,"STR":12,"MIND":12},"skills":{"Survival":3}}');
INSERT INTO "revisions" VALUES(1456074443980800121,4,1456074443980800121,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800121,5,1456074443980800121,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800121,6,1456074443980800121,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "revisions" VALUES(1456074443980800121,7,1456074443980800121,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800121,8,1456074443980800121,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800011,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800121,12,1456074443980800121,'request/4',NULL,'{"what":"Physical","characters":[1]}');
INSERT INTO "revisions" VALUES(1456074443980800121,14,1456074443980800121,'encounter/trap',NULL,'{"name":"Trap","foes":[["Corporate Marine 1",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800121,15,1456074443980800121,'character/1','{"name":"Ann","owner":1456074443980800003}','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800121,15,1456074443980800121,'character/6',NULL,'{"name":"Corporate Marine","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800121,15,1456074443980800121,'combatant/1',NULL,'{"fight":1456074443980800011,"side":"party","initiative":11999,"turn":{"begun":true}}');
INSERT INTO "revisions" VALUES(1456074443980800121,15,1456074443980800121,'combatant/6',NULL,'{"fight":1456074443980800011,"side":"foes","initiative":5999}');
INSERT INTO "revisions" VALUES(1456074443980800121,15,1456074443980800121,'fight/1456074443980800011',NULL,'{"id":5}');
INSERT INTO "revisions" VALUES(1456074443980800121,15,1456074443980800121,'sheet/6',NULL,'{"equipped":{"weapon":"slugrifle","armour":"militaryarmour"},"profession":"Corporate Marine","scores":{"STR":15,"DEX":13,"MIND":7}}');
INSERT INTO "revisions" VALUES(1456074443980800141,1,1456074443980800001,'channel/1456074443980800012',NULL,'{"campaign":1456074443980800141}');
INSERT INTO "revisions" VALUES(1456074443980800141,1,1456074443980800001,'listing/1456074443980800141',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800141,1,1456074443980800141,'campaign/',NULL,'{"name":"Weyn","game":"xerospace","gms":[1456074443980800002]}');
INSERT INTO "revisions" VALUES(1456074443980800141,2,1456074443980800141,'character/1',NULL,'{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800141,2,1456074443980800141,'seat/1456074443980800003',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800141,2,1456074443980800141,'sheet/1',NULL,'{"traits":{"Dexterity":6,"Movement":6,"Size":6,"Perception":9,"Tech":6,"Psionic":8,"Focus":8,"Power":8,"Telepathy":10},"skills":{"Trivia":1,"Communicate":1,"Kick":1,"Calm":1,"Security":1,"Read Thoughts":1,"Read Objects":1}}');
INSERT INTO "revisions" VALUES(1456074443980800141,4,1456074443980800141,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800141,5,1456074443980800141,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800141,6,1456074443980800141,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "revisions" VALUES(1456074443980800141,7,1456074443980800141,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800141,8,1456074443980800141,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800012,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800141,12,1456074443980800141,'request/4',NULL,'{"what":"Communicate","characters":[1]}');
INSERT INTO "revisions" VALUES(1456074443980800141,14,1456074443980800141,'encounter/trap',NULL,'{"name":"Trap","foes":[["Small Psi-Wolf",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800141,15,1456074443980800141,'character/1','{"name":"Ann","owner":1456074443980800003}','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800141,15,1456074443980800141,'character/6',NULL,'{"name":"Small Psi-Wolf","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800141,15,1456074443980800141,'combatant/1',NULL,'{"fight":1456074443980800012,"side":"party","turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800141,15,1456074443980800141,'combatant/6',NULL,'{"fight":1456074443980800012,"side":"foes","turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800141,15,1456074443980800141,'fight/1456074443980800012',NULL,'{"id":5}');
INSERT INTO "revisions" VALUES(1456074443980800141,15,1456074443980800141,'sheet/6',NULL,'{"creature":{"name":"Small Psi-Wolf","life":10,"energy":10,"die_rolls":{"Phase":16,"Claw":22,"Bite":16},"routine":["Scratch","Claw","Nip"]}}');
INSERT INTO "revisions" VALUES(1456074443980800161,1,1456074443980800001,'channel/1456074443980800013',NULL,'{"campaign":1456074443980800161}');
INSERT INTO "revisions" VALUES(1456074443980800161,1,1456074443980800001,'listing/1456074443980800161',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800161,1,1456074443980800161,'campaign/',NULL,'{"name":"Weyn","game":"traveller","gms":[1456074443980800002]}');
INSERT INTO "revisions" VALUES(1456074443980800161,2,1456074443980800161,'character/1',NULL,'{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800161,2,1456074443980800161,'seat/1456074443980800003',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800161,2,1456074443980800161,'sheet/1',NULL,'{"scores":{"Str":6,"Dex":7,"End":6,"Int":8,"Edu":7,"Soc":3},"career":"Scouts","terms":1,"age":22,"skills":{"Pilot":1,"Mechanical":1,"Gunnery":1},"history":["Began at 18: Pilot-1","Term 1: Mechanical-1, Gunnery-1, not kept on","Mustered out at 22: 20,000 Cr"]}');
INSERT INTO "revisions" VALUES(1456074443980800161,4,1456074443980800161,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800161,5,1456074443980800161,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800161,6,1456074443980800161,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "revisions" VALUES(1456074443980800161,7,1456074443980800161,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800161,8,1456074443980800161,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800013,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800161,12,1456074443980800161,'request/4',NULL,'{"what":"Pilot","characters":[1]}');
INSERT INTO "revisions" VALUES(1456074443980800161,14,1456074443980800161,'encounter/trap',NULL,'{"name":"Trap","foes":[["Pirate",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800161,15,1456074443980800161,'character/1','{"name":"Ann","owner":1456074443980800003}','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800161,15,1456074443980800161,'character/6',NULL,'{"name":"Pirate","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800161,15,1456074443980800161,'combatant/1',NULL,'{"fight":1456074443980800013,"side":"party","turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800161,15,1456074443980800161,'combatant/6',NULL,'{"fight":1456074443980800013,"side":"foes","turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800161,15,1456074443980800161,'fight/1456074443980800013',NULL,'{"id":5}');
INSERT INTO "revisions" VALUES(1456074443980800161,15,1456074443980800161,'sheet/6',NULL,'{"equipped":{"weapon":"spear"},"scores":{"Str":12,"Dex":9,"End":8,"Int":8,"Edu":3,"Soc":7},"career":"Pirate","rank":1,"terms":1,"age":22,"skills":{"Brawling":1,"Engineering":1,"Spear":1},"history":["Began at 18: Brawling-1","Term 1: made Henchman, +1 Dex, Engineering-1, Spear-1, not kept on","Mustered out at 22: Middle Passage"],"place":1}');
INSERT INTO "revisions" VALUES(1456074443980800181,1,1456074443980800001,'channel/1456074443980800014',NULL,'{"campaign":1456074443980800181}');
INSERT INTO "revisions" VALUES(1456074443980800181,1,1456074443980800001,'listing/1456074443980800181',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800181,1,1456074443980800181,'campaign/',NULL,'{"name":"Weyn","game":"vitality","gms":[1456074443980800002]}');
INSERT INTO "revisions" VALUES(1456074443980800181,2,1456074443980800181,'character/1',NULL,'{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800181,2,1456074443980800181,'seat/1456074443980800003',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800181,2,1456074443980800181,'sheet/1',NULL,'{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19}],"seal":"intact"}');
INSERT INTO "revisions" VALUES(1456074443980800181,4,1456074443980800181,'container/2',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800181,5,1456074443980800181,'note/plot',NULL,'{"name":"Plot","text":"Twist"}');
INSERT INTO "revisions" VALUES(1456074443980800181,6,1456074443980800181,'table/void',NULL,'{"name":"Void","dice":"d2","bands":[{"most":1,"text":"A"},{"most":2,"text":"B"}],"secret":false}');
INSERT INTO "revisions" VALUES(1456074443980800181,7,1456074443980800181,'homebrew/gem',NULL,'{"name":"Gem","sort":"item","facts":{"name":"Gem","price":5}}');
INSERT INTO "revisions" VALUES(1456074443980800181,8,1456074443980800181,'timer.reminder/3',NULL,'{"due":1793145600,"guild":1456074443980800001,"channel":1456074443980800014,"text":"Play"}');
INSERT INTO "revisions" VALUES(1456074443980800181,12,1456074443980800181,'request/4',NULL,'{"what":"STR","characters":[1]}');
INSERT INTO "revisions" VALUES(1456074443980800181,14,1456074443980800181,'encounter/trap',NULL,'{"name":"Trap","foes":[["Skitterer",1]]}');
INSERT INTO "revisions" VALUES(1456074443980800181,15,1456074443980800181,'character/1','{"name":"Ann","owner":1456074443980800003}','{"name":"Ann","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800181,15,1456074443980800181,'character/6',NULL,'{"name":"Skitterer","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800181,15,1456074443980800181,'combatant/1',NULL,'{"fight":1456074443980800014,"side":"party","initiative":7999}');
INSERT INTO "revisions" VALUES(1456074443980800181,15,1456074443980800181,'combatant/6',NULL,'{"fight":1456074443980800014,"side":"foes","initiative":9999,"turn":{"begun":true}}');
INSERT INTO "revisions" VALUES(1456074443980800181,15,1456074443980800181,'fight/1456074443980800014',NULL,'{"id":5}');
INSERT INTO "revisions" VALUES(1456074443980800181,15,1456074443980800181,'sheet/6',NULL,'{"profession":"Skitterer","monster":true,"vitality":6,"ac":14,"touch":13,"attack":2,"attacks":1,"initiative":2,"saves":{"Fortitude":2,"Reflex":3},"weapons":[{"name":"Claws","damage":[{"count":1,"sides":6,"type":"slashing"}]}]}');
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
INSERT INTO "stacks" VALUES(1456074443980800100,'character/1','credits','Credits','',NULL,NULL,3950,0,0);
INSERT INTO "stacks" VALUES(1456074443980800100,'character/1','flashlight','Flashlight','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800100,'character/1','handgun','Handgun','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800100,'character/1','languagefacilitator','Language Facilitator','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800100,'character/1','lightarmorvest','Light Armor Vest','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800100,'character/1','medkit','Med Kit','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800100,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800100,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
INSERT INTO "stacks" VALUES(1456074443980800121,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800121,'character/1','slugpistol','Slug Pistol','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800121,'character/6','blade','Blade','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800121,'character/6','militaryarmour','Military Armour','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800121,'character/6','slugrifle','Slug Rifle','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800121,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
INSERT INTO "stacks" VALUES(1456074443980800141,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800141,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
INSERT INTO "stacks" VALUES(1456074443980800161,'character/1','credits','Credits','',NULL,NULL,20000,0,0);
INSERT INTO "stacks" VALUES(1456074443980800161,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800161,'character/6','spear','Spear','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800161,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
INSERT INTO "stacks" VALUES(1456074443980800181,'character/1','rope','Rope','hemp',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800181,'container/0','rope','Rope','hemp',NULL,NULL,2,0,0);
CREATE TABLE storage (
    scope       INTEGER PRIMARY KEY,
    stack_count INTEGER NOT NULL,
    byte_count  INTEGER NOT NULL
) STRICT;
INSERT INTO "storage" VALUES(1456074443980800001,0,170);
INSERT INTO "storage" VALUES(1456074443980800003,0,16);
INSERT INTO "storage" VALUES(1456074443980800100,8,1691);
INSERT INTO "storage" VALUES(1456074443980800121,6,1412);
INSERT INTO "storage" VALUES(1456074443980800141,2,1253);
INSERT INTO "storage" VALUES(1456074443980800161,4,1600);
INSERT INTO "storage" VALUES(1456074443980800181,2,1548);
CREATE INDEX journal_changes ON journal (scope, number) WHERE kind != 'roll';
CREATE INDEX journal_typed ON journal (user, guild, at) WHERE typed IS NOT NULL;
CREATE INDEX movements_by_item ON movements (scope, key, number);
CREATE INDEX journal_by_user ON journal (scope, user, number);
CREATE INDEX journal_standing ON journal (scope, number, user)
    WHERE kind = 'change' AND undone_by IS NULL;
CREATE INDEX revisions_by_subject ON revisions (scope, subject, number);
CREATE INDEX records_due ON records (body ->> 'due')
    WHERE subject GLOB 'timer.*' AND body ->> 'channel' IS NOT 0;
CREATE TRIGGER record_inserted AFTER INSERT ON records BEGIN
    INSERT INTO storage VALUES (new.scope, 0, length(CAST(new.body AS BLOB)))
    ON CONFLICT DO UPDATE SET byte_count = byte_count + excluded.byte_count;
END;
CREATE TRIGGER record_updated AFTER UPDATE ON records BEGIN
    UPDATE storage
    SET byte_count = byte_count + length(CAST(new.body AS BLOB)) - length(CAST(old.body AS BLOB))
    WHERE scope = new.scope;
END;
CREATE TRIGGER record_deleted AFTER DELETE ON records BEGIN
    UPDATE storage SET byte_count = byte_count - length(CAST(old.body AS BLOB))
    WHERE scope = old.scope;
END;
CREATE TRIGGER stack_inserted AFTER INSERT ON stacks BEGIN
    INSERT INTO storage VALUES (new.scope, 1, 60 + length(CAST(new.name || new.note AS BLOB)))
    ON CONFLICT DO UPDATE
    SET stack_count = stack_count + 1, byte_count = byte_count + excluded.byte_count;
END;
CREATE TRIGGER stack_updated AFTER UPDATE ON stacks
WHEN new.name != old.name OR new.note != old.note BEGIN
    UPDATE storage SET byte_count = byte_count
        + length(CAST(new.name || new.note AS BLOB)) - length(CAST(old.name || old.note AS BLOB))
    WHERE scope = new.scope;
END;
CREATE TRIGGER stack_deleted AFTER DELETE ON stacks BEGIN
    UPDATE storage SET stack_count = stack_count - 1,
        byte_count = byte_count - 60 - length(CAST(old.name || old.note AS BLOB))
    WHERE scope = old.scope;
END;
COMMIT;
PRAGMA user_version = 2;
