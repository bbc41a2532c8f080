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
    undone_by  INTEGER,           -- 0 once it can no longer be undone
    PRIMARY KEY (scope, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "journal" VALUES(1456074443980800003,1,1456074443980800001,1456074443980800003,1767225600,'change','private','**Saved sneak** as d20+2','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,1,1456074443980800001,1456074443980800002,1767225600,'change','public','**Weyn begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,2,1456074443980800001,1456074443980800003,1767225600,'change','public','**Vasquez joins the party**: Human Mercenary 1','Recruit · 0 of 2,000 XP (+10%)
**3/3 HP**
AC **17** (19 in melee) · ST **15** · BHB **+1**
STR **16** (+2) · INT **10** (+0) · WIS **11** (+0)
DEX **14** (+1) · CON **12** (+0) · CHA **8** (−1)
**Auto Gun** +3 to hit, 2d6 +1, 150/150 shots
**Vibro-dagger** +5 to hit, 1d6+2 +4
**Specialty** Auto Gun
-# Moves 60/120/180 ft · Martial Arts
-# +1 to hit and damage with a chosen weapon. A free attack after each kill. A second attack, at −5, from level 6.
**Gear** Auto Gun, Flashlight, Heavy Armor Vest, Med Kit, Vibro-dagger
**7,250 Cr** · load 9/16
-# Scores: Hero · HP: d12 (3) + 0 CON = **3** · Credits: 3d6 (4, 3, 4) × 1,000 = **11,000**','{"12":[3],"6":[4,3,4]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,3,1456074443980800001,1456074443980800004,1767225600,'change','public','**Dirk joins the party**: Human Hunter 1','Seeker · 0 of 1,200 XP (+20%)
**6/6 HP**
AC **16** (18 in melee) · ST **14** · BHB **+1**
STR **11** (+0) · INT **10** (+0) · WIS **16** (+2)
DEX **14** (+1) · CON **12** (+0) · CHA **8** (−1)
**Handgun** +2 to hit, 1d8+2, 10/10 shots
**Vibro-dagger** +3 to hit, 1d6+2 +2
-# Moves 60/120/180 ft · Martial Arts
-# +2 against Wisdom events. Skills of your own choosing from level 2, up to +5. −2 to hit with heavy gear.
**Gear** Flashlight, Handcuffs, Handgun, Light Armor Vest, Med Kit, Vibro-dagger
**6,300 Cr** · load 3/11
-# Scores: Hero · HP: d8 (6) + 0 CON = **6** · Credits: 3d6 (1, 1, 6) × 1,000 = **8,000**','{"8":[6],"6":[1,1,6]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,4,1456074443980800001,1456074443980800003,1767225600,'change','public','**Vasquez is edited**: now called Laser','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,5,1456074443980800001,1456074443980800002,1767225600,'change','public','**Laser Sight Mk II added to the hold**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,6,1456074443980800001,1456074443980800003,1767225600,'change','public','**Laser takes Laser Sight Mk II** from the hold','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,7,1456074443980800001,1456074443980800003,1767225600,'roll','public','**creep**: d20 (6) + 2 = **8**','','{"20":[6]}','sneak','1456074443980800003 creep',NULL);
INSERT INTO "journal" VALUES(1456074443980800101,8,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Table saved: Loot** · d2, 2 entries','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,9,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Homebrew: Grue**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,10,1456074443980800001,1456074443980800002,1767225600,'change','gm','**Krell** · Human Diplomat 3','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,11,1456074443980800001,1456074443980800002,1767225600,'change','public','**Gus accepts, and is very loyal**','Krell: d20 (20)
-# Table 14 · Guard, 300 Cr a month','{"20":[20],"6":[4]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,12,1456074443980800001,1456074443980800003,1767225600,'roll','public','**Laser, Perception: failure** (by 11)','d20 (4) + 0 WIS = **4** against 15
-# Skill Throw 15 · 30% chance','{"20":[4]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,13,1456074443980800001,1456074443980800002,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,14,1456074443980800001,1456074443980800002,1767225600,'change','public','**Ship is no more**','',NULL,NULL,NULL,17);
INSERT INTO "journal" VALUES(1456074443980800101,15,1456074443980800001,1456074443980800002,1767225600,'change','public','**The party now has Ship**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,16,1456074443980800001,1456074443980800002,1767225600,'change','public','**Flare added to Ship**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,17,1456074443980800001,1456074443980800002,1767225600,'undo','public','**Undone:** Ship is no more','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,18,1456074443980800001,1456074443980800006,1767225600,'change','public','**Eve joins the party**: Human True Pilot 1','Wheelman · 0 of 1,400 XP (+10%)
**8/8 HP**
AC **17** · ST **13** · BHB **+0**
STR **10** (+0) · INT **12** (+0) · WIS **11** (+0)
DEX **16** (+2) · CON **14** (+1) · CHA **8** (−1)
**Handgun** +4 to hit, 1d8+2, 10/10 shots
**Vibro-dagger** +0 to hit, 1d6+2
-# Moves 60/120/180 ft · 2 extra languages
-# +2 to hit at range and against Dexterity events. +4 at repair, alien technology and finding traps. Never lost. Falls as if in half the gravity.
**Gear** Handgun, Headset Radio, Light Armor Vest, Med Kit, Vibro-dagger
**13,360 Cr** · load 3/10
-# Scores: Hero · HP: d10 (7) + 1 CON = **8** · Credits: 3d6 (6, 4, 5) × 1,000 = **15,000**','{"10":[7],"6":[6,4,5]}',NULL,NULL,20);
INSERT INTO "journal" VALUES(1456074443980800101,19,1456074443980800001,1456074443980800002,1767225600,'change','public','**A fight begins**','','{"6":[5,5]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,20,1456074443980800001,1456074443980800002,1767225600,'undo','public','**Undone:** Eve joins the party: Human True Pilot 1','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,21,1456074443980800001,1456074443980800002,1767225600,'change','public','**A fight begins**','','{"6":[5,2]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,22,1456074443980800001,1456074443980800002,1767225600,'change','public','**Out of the fight: Ogre 2** (fled)','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800101,23,1456074443980800001,1456074443980800004,1767225600,'change','public','**Dirk hits Ogre 1 for 10**: Ogre 1 is hurt','d20 (15) + 1 base + 1 DEX = **17**, hit
d8 (8) + 2 = **10**
-# Handgun · 9/10 shots','{"20":[15],"8":[8]}',NULL,'{"orders":[{"attacker":2,"targets":[13],"faces":{"20":[15],"8":[8]},"outcome":"Dirk hits Ogre 1 for 10: Ogre 1 is hurt"}]}',NULL);
INSERT INTO "journal" VALUES(1456074443980800131,1,1456074443980800001,1456074443980800002,1767225600,'change','public','**Rim begins**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800131,2,1456074443980800001,1456074443980800003,1767225600,'change','public','**Vasquez joins the party**: Soldier, level 1','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800131,3,1456074443980800001,1456074443980800004,1767225600,'change','public','**Dirk joins the party**: Soldier, level 1','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800131,4,1456074443980800001,1456074443980800002,1767225600,'change','public','**Dirk takes up the Launcher**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800131,5,1456074443980800001,1456074443980800004,1767225600,'change','public','**Dirk locks on to Vasquez**','d20 (20) + 4 Gunnery = **24** against touch AC 12, locked
-# Launcher','{"20":[20]}',NULL,'{"orders":[{"attacker":2,"targets":[1],"weapon":"Launcher","modes":["lock"],"faces":{"20":[20]},"outcome":"Dirk locks on to Vasquez"}]}',NULL);
INSERT INTO "journal" VALUES(1456074443980800131,6,1456074443980800001,1456074443980800002,1767225600,'change','public','**Rope added to the hold**','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800131,7,1456074443980800001,1456074443980800002,1767225600,'change','public','**Core comes online**: **3/3** cells','',NULL,NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800131,8,1456074443980800001,1456074443980800002,1767225600,'change','public','**A fight begins**','','{"20":[12,7,1]}',NULL,NULL,NULL);
INSERT INTO "journal" VALUES(1456074443980800131,9,1456074443980800001,1456074443980800002,1767225600,'change','public','**Core gives 3 cells**: **drained**, and back in round 3 with 2 cells','',NULL,NULL,NULL,NULL);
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
INSERT INTO "movements" VALUES(1456074443980800101,2,'character/1','autogun',1,0,0,NULL,'["Auto Gun", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,2,'character/1','credits',7250,0,0,NULL,'["Credits", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,2,'character/1','flashlight',1,0,0,NULL,'["Flashlight", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,2,'character/1','heavyarmorvest',1,0,0,NULL,'["Heavy Armor Vest", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,2,'character/1','medkit',1,0,0,NULL,'["Med Kit", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,2,'character/1','vibrodagger',1,0,0,NULL,'["Vibro-dagger", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,3,'character/2','credits',6300,0,0,NULL,'["Credits", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,3,'character/2','flashlight',1,0,0,NULL,'["Flashlight", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,3,'character/2','handcuffs',1,0,0,NULL,'["Handcuffs", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,3,'character/2','handgun',1,0,0,NULL,'["Handgun", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,3,'character/2','lightarmorvest',1,0,0,NULL,'["Light Armor Vest", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,3,'character/2','medkit',1,0,0,NULL,'["Med Kit", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,3,'character/2','vibrodagger',1,0,0,NULL,'["Vibro-dagger", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,5,'container/0','lasersightmkii',1,0,0,NULL,'["Laser Sight Mk II", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,6,'character/1','lasersightmkii',1,0,0,NULL,'["Laser Sight Mk II", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,6,'container/0','lasersightmkii',-1,0,0,'["Laser Sight Mk II", "", null, null]',NULL,0);
INSERT INTO "movements" VALUES(1456074443980800101,10,'character/3','flashlight',1,0,0,NULL,'["Flashlight", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800101,10,'character/3','handgun',1,0,0,NULL,'["Handgun", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800101,10,'character/3','languagefacilitator',1,0,0,NULL,'["Language Facilitator", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800101,10,'character/3','lightarmorvest',1,0,0,NULL,'["Light Armor Vest", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800101,10,'character/3','medkit',1,0,0,NULL,'["Med Kit", "", null, null]',1);
INSERT INTO "movements" VALUES(1456074443980800101,16,'container/8','flare',1,0,0,NULL,'["Flare", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,18,'character/9','credits',13360,0,0,NULL,'["Credits", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,18,'character/9','handgun',1,0,0,NULL,'["Handgun", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,18,'character/9','headsetradio',1,0,0,NULL,'["Headset Radio", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,18,'character/9','lightarmorvest',1,0,0,NULL,'["Light Armor Vest", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,18,'character/9','medkit',1,0,0,NULL,'["Med Kit", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,18,'character/9','vibrodagger',1,0,0,NULL,'["Vibro-dagger", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800101,20,'character/9','credits',-13360,0,0,'["Credits", "", null, null]',NULL,0);
INSERT INTO "movements" VALUES(1456074443980800101,20,'character/9','handgun',-1,0,0,'["Handgun", "", null, null]',NULL,0);
INSERT INTO "movements" VALUES(1456074443980800101,20,'character/9','headsetradio',-1,0,0,'["Headset Radio", "", null, null]',NULL,0);
INSERT INTO "movements" VALUES(1456074443980800101,20,'character/9','lightarmorvest',-1,0,0,'["Light Armor Vest", "", null, null]',NULL,0);
INSERT INTO "movements" VALUES(1456074443980800101,20,'character/9','medkit',-1,0,0,'["Med Kit", "", null, null]',NULL,0);
INSERT INTO "movements" VALUES(1456074443980800101,20,'character/9','vibrodagger',-1,0,0,'["Vibro-dagger", "", null, null]',NULL,0);
INSERT INTO "movements" VALUES(1456074443980800101,23,'character/2','handgun',0,0,1,'["Handgun", "", null, null]','["Handgun", "", null, null]',0);
INSERT INTO "movements" VALUES(1456074443980800131,6,'container/0','rope',1,0,0,NULL,'["Rope", "", null, null]',0);
CREATE TABLE records (
    scope   INTEGER NOT NULL,
    subject TEXT NOT NULL,  -- kind/key, such as sheet/3
    body    TEXT NOT NULL,  -- JSON
    PRIMARY KEY (scope, subject)
) STRICT, WITHOUT ROWID;
INSERT INTO "records" VALUES(1456074443980800001,'channel/1456074443980800010','{"campaign":1456074443980800101}');
INSERT INTO "records" VALUES(1456074443980800001,'channel/1456074443980800020','{"campaign":1456074443980800131}');
INSERT INTO "records" VALUES(1456074443980800001,'listing/1456074443980800101','{}');
INSERT INTO "records" VALUES(1456074443980800001,'listing/1456074443980800131','{}');
INSERT INTO "records" VALUES(1456074443980800003,'macro/sneak','{"dice":"d20+2"}');
INSERT INTO "records" VALUES(1456074443980800101,'campaign/','{"name":"Weyn","game":"troopers","gms":[1456074443980800002]}');
INSERT INTO "records" VALUES(1456074443980800101,'character/1','{"name":"Laser","owner":1456074443980800003}');
INSERT INTO "records" VALUES(1456074443980800101,'character/11','{"name":"Gangboy","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800101,'character/13','{"name":"Ogre 1","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800101,'character/2','{"name":"Dirk","owner":1456074443980800004}');
INSERT INTO "records" VALUES(1456074443980800101,'character/3','{"name":"Krell","role":"npc","hidden":true}');
INSERT INTO "records" VALUES(1456074443980800101,'character/4','{"name":"Gus","role":"hireling","employer":3}');
INSERT INTO "records" VALUES(1456074443980800101,'combatant/1','{"fight":1456074443980800010,"side":"party","initiative":5,"turn":{"begun":true}}');
INSERT INTO "records" VALUES(1456074443980800101,'combatant/11','{"fight":1456074443980800011,"side":"foes","initiative":5,"turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800101,'combatant/13','{"fight":1456074443980800010,"side":"foes","initiative":2,"turn":{"hurt":true}}');
INSERT INTO "records" VALUES(1456074443980800101,'combatant/2','{"fight":1456074443980800010,"side":"party","initiative":5,"turn":{"begun":true,"over":true,"used":["Handgun"]}}');
INSERT INTO "records" VALUES(1456074443980800101,'combatant/9','{"fight":1456074443980800011,"side":"party","initiative":5,"turn":{"begun":true,"tied":true}}');
INSERT INTO "records" VALUES(1456074443980800101,'container/7','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800101,'container/8','{"name":"Ship"}');
INSERT INTO "records" VALUES(1456074443980800101,'draft/create/1456074443980800005','{"purpose":"create","name":"Cy"}');
INSERT INTO "records" VALUES(1456074443980800101,'fight/1456074443980800010','{"id":12,"gone":[{"name":"Ogre 2","fate":"driven off","xp":100}]}');
INSERT INTO "records" VALUES(1456074443980800101,'fight/1456074443980800011','{"id":10}');
INSERT INTO "records" VALUES(1456074443980800101,'homebrew/grue','{"name":"Grue","sort":"creature","typed":"AC 11 HP 40"}');
INSERT INTO "records" VALUES(1456074443980800101,'petition/6','{"user":1456074443980800003,"matter":"Sale","terms":"{\"seller\":1,\"item\":\"Laser Sight Mk II\",\"quantity\":1,\"proceeds\":70}"}');
INSERT INTO "records" VALUES(1456074443980800101,'request/5','{"what":"perception","answers":{"1":12,"2":null}}');
INSERT INTO "records" VALUES(1456074443980800101,'seat/1456074443980800003','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800101,'seat/1456074443980800004','{"active":2}');
INSERT INTO "records" VALUES(1456074443980800101,'serial/','14');
INSERT INTO "records" VALUES(1456074443980800101,'sheet/1','{"equipped":{"weapon":"autogun","armour":"heavyarmorvest"},"scores":{"STR":16,"INT":10,"WIS":11,"DEX":14,"CON":12,"CHA":8},"careers":{"Mercenary":{}},"advancing":"Mercenary","specialty":"Auto Gun","hit_dice":[3]}');
INSERT INTO "records" VALUES(1456074443980800101,'sheet/11','{"creature":{"name":"Gangboy","ac":13,"hd":1,"st":15,"move":"60 ft","attacks":[{"name":"Knife","damage":"1d6"}]},"extra_hp":1}');
INSERT INTO "records" VALUES(1456074443980800101,'sheet/13','{"creature":{"name":"Ogre","ac":12,"hd":2,"st":14,"attacks":[{"name":"Attack","damage":"1d6"}]},"extra_hp":30,"lethal":10,"unbound":10}');
INSERT INTO "records" VALUES(1456074443980800101,'sheet/2','{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":11,"INT":10,"WIS":16,"DEX":14,"CON":12,"CHA":8},"careers":{"Hunter":{}},"advancing":"Hunter","hit_dice":[6]}');
INSERT INTO "records" VALUES(1456074443980800101,'sheet/3','{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":8,"INT":10,"WIS":14,"DEX":12,"CON":11,"CHA":16},"careers":{"Diplomat":{"level":3,"xp":2000}},"advancing":"Diplomat","hit_dice":[2,3,4]}');
INSERT INTO "records" VALUES(1456074443980800101,'sheet/4','{"terms":{"job":"Guard","pay":300,"loyal":true},"hit_dice":[4]}');
INSERT INTO "records" VALUES(1456074443980800101,'table/loot','{"name":"Loot","dice":"d2","bands":[{"most":1,"text":"Ring"},{"most":2,"text":"Dust"}]}');
INSERT INTO "records" VALUES(1456074443980800131,'campaign/','{"name":"Rim","game":"vitality","gms":[1456074443980800002]}');
INSERT INTO "records" VALUES(1456074443980800131,'character/1','{"name":"Vasquez","owner":1456074443980800003}');
INSERT INTO "records" VALUES(1456074443980800131,'character/2','{"name":"Dirk","owner":1456074443980800004}');
INSERT INTO "records" VALUES(1456074443980800131,'character/4','{"name":"Skitterer","role":"foe"}');
INSERT INTO "records" VALUES(1456074443980800131,'combatant/1','{"fight":1456074443980800020,"side":"party","initiative":14999,"turn":{"begun":true}}');
INSERT INTO "records" VALUES(1456074443980800131,'combatant/2','{"fight":1456074443980800020,"side":"party","initiative":9999}');
INSERT INTO "records" VALUES(1456074443980800131,'combatant/4','{"fight":1456074443980800020,"side":"foes","initiative":3999}');
INSERT INTO "records" VALUES(1456074443980800131,'fight/1456074443980800020','{"id":3}');
INSERT INTO "records" VALUES(1456074443980800131,'reactor/core','{"name":"Core","size":3,"spent":3,"outage":{"place":1456074443980800020,"fight":3,"round":1}}');
INSERT INTO "records" VALUES(1456074443980800131,'seat/1456074443980800003','{"active":1}');
INSERT INTO "records" VALUES(1456074443980800131,'seat/1456074443980800004','{"active":2}');
INSERT INTO "records" VALUES(1456074443980800131,'serial/','4');
INSERT INTO "records" VALUES(1456074443980800131,'sheet/1','{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19}],"seal":"intact"}');
INSERT INTO "records" VALUES(1456074443980800131,'sheet/2','{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19},{"name":"Launcher","damage":[{"count":3,"sides":6,"type":"fire"}],"range":100,"missile":true}],"seal":"intact","lock":{"target":1,"name":"Vasquez"}}');
INSERT INTO "records" VALUES(1456074443980800131,'sheet/4','{"profession":"Skitterer","monster":true,"vitality":6,"ac":14,"touch":13,"attack":2,"attacks":1,"initiative":2,"saves":{"Fortitude":2,"Reflex":3},"weapons":[{"name":"Claws","damage":[{"count":1,"sides":6,"type":"slashing"}]}]}');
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
INSERT INTO "revisions" VALUES(1456074443980800101,1,1456074443980800001,'channel/1456074443980800010',NULL,'{"campaign":1456074443980800101}');
INSERT INTO "revisions" VALUES(1456074443980800101,1,1456074443980800001,'listing/1456074443980800101',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800101,1,1456074443980800101,'campaign/',NULL,'{"name":"Weyn","game":"troopers","gms":[1456074443980800002]}');
INSERT INTO "revisions" VALUES(1456074443980800101,2,1456074443980800101,'character/1',NULL,'{"name":"Vasquez","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800101,2,1456074443980800101,'seat/1456074443980800003',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800101,2,1456074443980800101,'sheet/1',NULL,'{"equipped":{"weapon":"autogun","armour":"heavyarmorvest"},"scores":{"STR":16,"INT":10,"WIS":11,"DEX":14,"CON":12,"CHA":8},"careers":{"Mercenary":{}},"advancing":"Mercenary","specialty":"Auto Gun","hit_dice":[3]}');
INSERT INTO "revisions" VALUES(1456074443980800101,3,1456074443980800101,'character/2',NULL,'{"name":"Dirk","owner":1456074443980800004}');
INSERT INTO "revisions" VALUES(1456074443980800101,3,1456074443980800101,'seat/1456074443980800004',NULL,'{"active":2}');
INSERT INTO "revisions" VALUES(1456074443980800101,3,1456074443980800101,'sheet/2',NULL,'{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":11,"INT":10,"WIS":16,"DEX":14,"CON":12,"CHA":8},"careers":{"Hunter":{}},"advancing":"Hunter","hit_dice":[6]}');
INSERT INTO "revisions" VALUES(1456074443980800101,4,1456074443980800101,'character/1','{"name":"Vasquez","owner":1456074443980800003}','{"name":"Laser","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800101,8,1456074443980800101,'table/loot',NULL,'{"name":"Loot","dice":"d2","bands":[{"most":1,"text":"Ring"},{"most":2,"text":"Dust"}]}');
INSERT INTO "revisions" VALUES(1456074443980800101,9,1456074443980800101,'homebrew/grue',NULL,'{"name":"Grue","sort":"creature","typed":"AC 11 HP 40"}');
INSERT INTO "revisions" VALUES(1456074443980800101,10,1456074443980800101,'character/3',NULL,'{"name":"Krell","role":"npc","hidden":true}');
INSERT INTO "revisions" VALUES(1456074443980800101,10,1456074443980800101,'sheet/3',NULL,'{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":8,"INT":10,"WIS":14,"DEX":12,"CON":11,"CHA":16},"careers":{"Diplomat":{"level":3,"xp":2000}},"advancing":"Diplomat","hit_dice":[2,3,4]}');
INSERT INTO "revisions" VALUES(1456074443980800101,11,1456074443980800101,'character/3','{"name":"Krell","role":"npc","hidden":true}','{"name":"Krell","role":"npc","hidden":true}');
INSERT INTO "revisions" VALUES(1456074443980800101,11,1456074443980800101,'character/4',NULL,'{"name":"Gus","role":"hireling","employer":3}');
INSERT INTO "revisions" VALUES(1456074443980800101,11,1456074443980800101,'sheet/4',NULL,'{"terms":{"job":"Guard","pay":300,"loyal":true},"hit_dice":[4]}');
INSERT INTO "revisions" VALUES(1456074443980800101,13,1456074443980800101,'container/7',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800101,14,1456074443980800101,'container/7','{"name":"Ship"}',NULL);
INSERT INTO "revisions" VALUES(1456074443980800101,15,1456074443980800101,'container/8',NULL,'{"name":"Ship"}');
INSERT INTO "revisions" VALUES(1456074443980800101,18,1456074443980800101,'character/9',NULL,'{"name":"Eve","owner":1456074443980800006}');
INSERT INTO "revisions" VALUES(1456074443980800101,18,1456074443980800101,'seat/1456074443980800006',NULL,'{"active":9}');
INSERT INTO "revisions" VALUES(1456074443980800101,18,1456074443980800101,'sheet/9',NULL,'{"equipped":{"weapon":"handgun","armour":"lightarmorvest"},"scores":{"STR":10,"INT":12,"WIS":11,"DEX":16,"CON":14,"CHA":8},"careers":{"Pilot":{}},"advancing":"Pilot","pilot":"True","hit_dice":[7]}');
INSERT INTO "revisions" VALUES(1456074443980800101,19,1456074443980800101,'character/11',NULL,'{"name":"Gangboy","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800101,19,1456074443980800101,'combatant/11',NULL,'{"fight":1456074443980800011,"side":"foes","initiative":5,"turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800101,19,1456074443980800101,'combatant/9',NULL,'{"fight":1456074443980800011,"side":"party","initiative":5,"turn":{"begun":true,"tied":true}}');
INSERT INTO "revisions" VALUES(1456074443980800101,19,1456074443980800101,'fight/1456074443980800011',NULL,'{"id":10}');
INSERT INTO "revisions" VALUES(1456074443980800101,19,1456074443980800101,'sheet/11',NULL,'{"creature":{"name":"Gangboy","ac":13,"hd":1,"st":15,"move":"60 ft","attacks":[{"name":"Knife","damage":"1d6"}]},"extra_hp":1}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'character/13',NULL,'{"name":"Ogre 1","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'character/14',NULL,'{"name":"Ogre 2","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'combatant/1',NULL,'{"fight":1456074443980800010,"side":"party","initiative":5,"turn":{"begun":true}}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'combatant/13',NULL,'{"fight":1456074443980800010,"side":"foes","initiative":2}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'combatant/14',NULL,'{"fight":1456074443980800010,"side":"foes","initiative":2}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'combatant/2',NULL,'{"fight":1456074443980800010,"side":"party","initiative":5,"turn":{"begun":true}}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'fight/1456074443980800010',NULL,'{"id":12}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'sheet/13',NULL,'{"creature":{"name":"Ogre","ac":12,"hd":2,"st":14,"attacks":[{"name":"Attack","damage":"1d6"}]},"extra_hp":30}');
INSERT INTO "revisions" VALUES(1456074443980800101,21,1456074443980800101,'sheet/14',NULL,'{"creature":{"name":"Ogre","ac":12,"hd":2,"st":14,"attacks":[{"name":"Attack","damage":"1d6"}]},"extra_hp":30}');
INSERT INTO "revisions" VALUES(1456074443980800101,22,1456074443980800101,'character/14','{"name":"Ogre 2","role":"foe"}',NULL);
INSERT INTO "revisions" VALUES(1456074443980800101,22,1456074443980800101,'combatant/14','{"fight":1456074443980800010,"side":"foes","initiative":2}',NULL);
INSERT INTO "revisions" VALUES(1456074443980800101,22,1456074443980800101,'fight/1456074443980800010','{"id":12}','{"id":12,"gone":[{"name":"Ogre 2","fate":"driven off","xp":100}]}');
INSERT INTO "revisions" VALUES(1456074443980800101,22,1456074443980800101,'sheet/14','{"creature":{"name":"Ogre","ac":12,"hd":2,"st":14,"attacks":[{"name":"Attack","damage":"1d6"}]},"extra_hp":30}',NULL);
INSERT INTO "revisions" VALUES(1456074443980800101,23,1456074443980800101,'combatant/13','{"fight":1456074443980800010,"side":"foes","initiative":2}','{"fight":1456074443980800010,"side":"foes","initiative":2,"turn":{"hurt":true}}');
INSERT INTO "revisions" VALUES(1456074443980800101,23,1456074443980800101,'combatant/2','{"fight":1456074443980800010,"side":"party","initiative":5,"turn":{"begun":true}}','{"fight":1456074443980800010,"side":"party","initiative":5,"turn":{"begun":true,"over":true,"used":["Handgun"]}}');
INSERT INTO "revisions" VALUES(1456074443980800101,23,1456074443980800101,'sheet/13','{"creature":{"name":"Ogre","ac":12,"hd":2,"st":14,"attacks":[{"name":"Attack","damage":"1d6"}]},"extra_hp":30}','{"creature":{"name":"Ogre","ac":12,"hd":2,"st":14,"attacks":[{"name":"Attack","damage":"1d6"}]},"extra_hp":30,"lethal":10,"unbound":10}');
INSERT INTO "revisions" VALUES(1456074443980800131,1,1456074443980800001,'channel/1456074443980800020',NULL,'{"campaign":1456074443980800131}');
INSERT INTO "revisions" VALUES(1456074443980800131,1,1456074443980800001,'listing/1456074443980800131',NULL,'{}');
INSERT INTO "revisions" VALUES(1456074443980800131,1,1456074443980800131,'campaign/',NULL,'{"name":"Rim","game":"vitality","gms":[1456074443980800002]}');
INSERT INTO "revisions" VALUES(1456074443980800131,2,1456074443980800131,'character/1',NULL,'{"name":"Vasquez","owner":1456074443980800003}');
INSERT INTO "revisions" VALUES(1456074443980800131,2,1456074443980800131,'seat/1456074443980800003',NULL,'{"active":1}');
INSERT INTO "revisions" VALUES(1456074443980800131,2,1456074443980800131,'sheet/1',NULL,'{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19}],"seal":"intact"}');
INSERT INTO "revisions" VALUES(1456074443980800131,3,1456074443980800131,'character/2',NULL,'{"name":"Dirk","owner":1456074443980800004}');
INSERT INTO "revisions" VALUES(1456074443980800131,3,1456074443980800131,'seat/1456074443980800004',NULL,'{"active":2}');
INSERT INTO "revisions" VALUES(1456074443980800131,3,1456074443980800131,'sheet/2',NULL,'{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19}],"seal":"intact"}');
INSERT INTO "revisions" VALUES(1456074443980800131,4,1456074443980800131,'sheet/2','{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19}],"seal":"intact"}','{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19},{"name":"Launcher","damage":[{"count":3,"sides":6,"type":"fire"}],"range":100,"missile":true}],"seal":"intact"}');
INSERT INTO "revisions" VALUES(1456074443980800131,5,1456074443980800131,'sheet/2','{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19},{"name":"Launcher","damage":[{"count":3,"sides":6,"type":"fire"}],"range":100,"missile":true}],"seal":"intact"}','{"profession":"Soldier","scores":{"DEX":15,"CON":14,"STR":13,"INT":12,"WIS":10,"CHA":8},"vitality":12,"ac":16,"attack":1,"saves":{"Fortitude":4,"Reflex":2,"Will":0},"skills":{"Climb":5,"Concentration":6,"Gunnery":4,"Heal":2,"Profession":4,"Spot":2},"weapons":[{"name":"Rifle","damage":[{"count":2,"sides":6,"type":"piercing"}],"jam":3,"range":80,"long":4},{"name":"Knife","damage":[{"count":1,"sides":4,"bonus":1,"type":"slashing"}],"threat":19},{"name":"Launcher","damage":[{"count":3,"sides":6,"type":"fire"}],"range":100,"missile":true}],"seal":"intact","lock":{"target":1,"name":"Vasquez"}}');
INSERT INTO "revisions" VALUES(1456074443980800131,7,1456074443980800131,'reactor/core',NULL,'{"name":"Core","size":3}');
INSERT INTO "revisions" VALUES(1456074443980800131,8,1456074443980800131,'character/4',NULL,'{"name":"Skitterer","role":"foe"}');
INSERT INTO "revisions" VALUES(1456074443980800131,8,1456074443980800131,'combatant/1',NULL,'{"fight":1456074443980800020,"side":"party","initiative":14999,"turn":{"begun":true}}');
INSERT INTO "revisions" VALUES(1456074443980800131,8,1456074443980800131,'combatant/2',NULL,'{"fight":1456074443980800020,"side":"party","initiative":9999}');
INSERT INTO "revisions" VALUES(1456074443980800131,8,1456074443980800131,'combatant/4',NULL,'{"fight":1456074443980800020,"side":"foes","initiative":3999}');
INSERT INTO "revisions" VALUES(1456074443980800131,8,1456074443980800131,'fight/1456074443980800020',NULL,'{"id":3}');
INSERT INTO "revisions" VALUES(1456074443980800131,8,1456074443980800131,'sheet/4',NULL,'{"profession":"Skitterer","monster":true,"vitality":6,"ac":14,"touch":13,"attack":2,"attacks":1,"initiative":2,"saves":{"Fortitude":2,"Reflex":3},"weapons":[{"name":"Claws","damage":[{"count":1,"sides":6,"type":"slashing"}]}]}');
INSERT INTO "revisions" VALUES(1456074443980800131,9,1456074443980800131,'reactor/core','{"name":"Core","size":3}','{"name":"Core","size":3,"spent":3,"outage":{"place":1456074443980800020,"fight":3,"round":1}}');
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
INSERT INTO "stacks" VALUES(1456074443980800101,'character/1','autogun','Auto Gun','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/1','credits','Credits','',NULL,NULL,7250,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/1','flashlight','Flashlight','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/1','heavyarmorvest','Heavy Armor Vest','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/1','lasersightmkii','Laser Sight Mk II','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/1','medkit','Med Kit','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/1','vibrodagger','Vibro-dagger','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/2','credits','Credits','',NULL,NULL,6300,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/2','flashlight','Flashlight','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/2','handcuffs','Handcuffs','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/2','handgun','Handgun','',NULL,NULL,1,0,1);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/2','lightarmorvest','Light Armor Vest','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/2','medkit','Med Kit','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/2','vibrodagger','Vibro-dagger','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/3','flashlight','Flashlight','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/3','handgun','Handgun','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/3','languagefacilitator','Language Facilitator','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/3','lightarmorvest','Light Armor Vest','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'character/3','medkit','Med Kit','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800101,'container/8','flare','Flare','',NULL,NULL,1,0,0);
INSERT INTO "stacks" VALUES(1456074443980800131,'container/0','rope','Rope','',NULL,NULL,1,0,0);
CREATE INDEX journal_changes ON journal (scope, number) WHERE kind != 'roll';
CREATE INDEX journal_typed ON journal (user, guild, at) WHERE typed IS NOT NULL;
CREATE INDEX movements_by_item ON movements (scope, key, number);
CREATE INDEX records_due ON records (body ->> 'due') WHERE subject GLOB 'timer.*';
COMMIT;
PRAGMA user_version = 1;
