//! The words of Terraria scenarios, with the game's Chinese names as other spellings.

use crate::input::words;

words! {
    /// A world's game mode.
    pub enum Difficulty {
        Classic = "classic" | "normal" | "经典" | "經典",
        Expert = "expert" | "专家" | "專家",
        Master = "master" | "大师" | "大師",
        Journey = "journey" | "旅行" | "旅途",
    }
}

words! {
    /// Day runs from 4:30 to 19:30.
    pub enum Time {
        Day = "day" | "白天",
        Night = "night" | "夜晚",
    }
}

words! {
    /// Rain is snowfall in the snow biome.
    pub enum Weather {
        Clear = "clear" | "晴",
        Rain = "rain" | "雨",
        Sandstorm = "sandstorm" | "沙尘暴" | "沙塵暴",
    }
}

words! {
    /// Something that is going on in the whole world.
    pub enum Event {
        BloodMoon = "blood-moon" | "血月",
        Eclipse = "eclipse" | "solar-eclipse" | "日食",
        PumpkinMoon = "pumpkin-moon" | "南瓜月",
        FrostMoon = "frost-moon" | "霜月",
        FullMoon = "full-moon" | "满月" | "滿月",
        NewMoon = "new-moon" | "新月",
        Invasion = "invasion" | "入侵",
        GoblinArmy = "goblin-army" | "哥布林军队" | "哥布林軍隊",
        FrostLegion = "frost-legion" | "雪人军团" | "雪人軍團",
        PirateInvasion = "pirate-invasion" | "海盗入侵" | "海盜入侵",
        MartianMadness = "martian-madness" | "火星暴乱" | "火星暴亂",
        OldOnesArmy = "old-ones-army" | "旧日军团" | "舊日軍團" | "撒旦军队" | "撒旦軍隊",
        WallOfFlesh = "wall-of-flesh" | "血肉墙" | "血肉牆" | "肉山",
        Halloween = "halloween" | "万圣节" | "萬聖節",
        Christmas = "christmas" | "圣诞节" | "聖誕節",
        Party = "party" | "派对" | "派對",
        MeteorShower = "meteor-shower" | "流星雨",
        SlimeRain = "slime-rain" | "史莱姆雨" | "史萊姆雨",
    }
}

impl Event {
    /// In the order in which the game asks about them.
    pub const NAMED_INVASIONS: [Self; 4] =
        [Self::GoblinArmy, Self::FrostLegion, Self::PirateInvasion, Self::MartianMadness];

    pub fn is_invasion(self) -> bool {
        self == Self::Invasion || Self::NAMED_INVASIONS.contains(&self)
    }

    /// The half of the day outside which it cannot happen.
    pub fn only_at(self) -> Option<Time> {
        match self {
            Self::Eclipse => Some(Time::Day),
            Self::BloodMoon | Self::PumpkinMoon | Self::FrostMoon => Some(Time::Night),
            _ => None,
        }
    }
}

words! {
    /// What has been achieved in a world.
    pub enum Progress {
        EyeDefeated = "eye-defeated",
        MechDefeated = "mech-defeated",
        AllMechsDefeated = "all-mechs-defeated",
        PlanteraDefeated = "plantera-defeated",
        GolemDefeated = "golem-defeated",
        SkeletronAlive = "skeletron-alive",
        InvasionLate = "invasion-late",
        EvilBossDefeated = "evil-boss-defeated",
        GoblinsDefeated = "goblins-defeated",
        MartiansDefeated = "martians-defeated",
        OrbSmashed = "orb-smashed",
        DestroyerDefeated = "destroyer-defeated",
        TwinsDefeated = "twins-defeated",
        PrimeDefeated = "prime-defeated",
    }
}

impl Progress {
    /// The milestones that a world is taken to have passed on its way to this one.
    fn previous(self) -> &'static [Self] {
        match self {
            Self::GolemDefeated => &[Self::PlanteraDefeated],
            Self::PlanteraDefeated => &[Self::AllMechsDefeated],
            Self::AllMechsDefeated => {
                &[Self::DestroyerDefeated, Self::TwinsDefeated, Self::PrimeDefeated]
            }
            Self::DestroyerDefeated | Self::TwinsDefeated | Self::PrimeDefeated => {
                &[Self::MechDefeated]
            }
            Self::MechDefeated => &[Self::EyeDefeated],
            _ => &[],
        }
    }

    pub fn implies(self, other: Self) -> bool {
        self == other || self.previous().iter().any(|previous| previous.implies(other))
    }
}

words! {
    /// A town NPC that spawns in the wild until it is rescued.
    pub enum Rescue {
        Angler = "angler",
        GoblinTinkerer = "goblin-tinkerer",
        Wizard = "wizard",
        Mechanic = "mechanic",
        Stylist = "stylist",
        TaxCollector = "tax-collector",
        Golfer = "golfer",
        Tavernkeep = "tavernkeep",
        ElderSlime = "elder-slime",
        ClumsySlime = "clumsy-slime",
        MysticSlime = "mystic-slime",
    }
}

words! {
    /// Each world has two of these three, drawn from its id.
    pub enum CavernMonster {
        Crawdad = "crawdad",
        GiantShelly = "giant-shelly",
        Salamander = "salamander",
    }
}

words! {
    /// A band of depth, as the Depth Meter names it.
    pub enum Layer {
        Space = "space" | "太空",
        Surface = "surface" | "地表",
        Underground = "underground" | "地下",
        Cavern = "cavern" | "caverns" | "洞穴",
        Underworld = "underworld" | "地狱" | "地獄",
    }
}

words! {
    /// What the tiles round a player make of the place. Several can hold at once.
    pub enum Biome {
        Forest = "forest" | "森林",
        Corruption = "corruption" | "腐化" | "腐化之地",
        Crimson = "crimson" | "猩红" | "猩紅" | "猩红之地" | "猩紅之地" | "血腥" | "血腥之地",
        Hallow = "hallow" | "神圣" | "神聖" | "神圣之地" | "神聖之地",
        Jungle = "jungle" | "丛林" | "叢林",
        Snow = "snow" | "雪原" | "苔原",
        Desert = "desert" | "沙漠",
        Sandstorm = "sandstorm" | "沙尘暴" | "沙塵暴",
        UndergroundDesert = "underground-desert" | "地下沙漠",
        Dungeon = "dungeon" | "地牢",
        Meteorite = "meteorite" | "陨石" | "隕石",
        Mushroom = "mushroom" | "glowing-mushroom" | "发光蘑菇" | "發光蘑菇" | "蘑菇",
        Graveyard = "graveyard" | "墓地",
        Temple = "temple" | "丛林神庙" | "叢林神廟" | "神庙" | "神廟",
        Pillar = "pillar" | "天界柱" | "四柱",
        SolarPillar = "solar-pillar" | "日耀柱",
        VortexPillar = "vortex-pillar" | "星旋柱",
        NebulaPillar = "nebula-pillar" | "星云柱" | "星雲柱",
        StardustPillar = "stardust-pillar" | "星尘柱" | "星塵柱",
    }
}

words! {
    /// A potion, candle or item that acts on one player.
    pub enum Effect {
        Battle = "battle" | "battle-potion" | "战斗药水" | "戰鬥藥水",
        Calming = "calming" | "calming-potion" | "镇静药水" | "鎮靜藥水",
        Invisibility = "invisibility" | "invisibility-potion" | "隐身药水" | "隱身藥水",
        Sunflower = "sunflower" | "向日葵",
        AnglerSet = "angler-set" | "angler-armor" | "渔夫盔甲" | "漁夫盔甲",
        WaterCandle = "water-candle" | "水蜡烛" | "水蠟燭",
        WaterCandleHeld = "water-candle-held" | "手持水蜡烛" | "手持水蠟燭",
        PeaceCandle = "peace-candle" | "和平蜡烛" | "和平蠟燭",
        PeaceCandleHeld = "peace-candle-held" | "手持和平蜡烛" | "手持和平蠟燭",
        ShadowCandle = "shadow-candle" | "暗影蜡烛" | "暗影蠟燭",
        ShadowCandleHeld = "shadow-candle-held" | "手持暗影蜡烛" | "手持暗影蠟燭",
        Fairy = "fairy" | "仙灵" | "仙靈",
        GemRobe = "gem-robe",
        Chum = "chum",
        HasCattiva = "has-cattiva",
        HasFoxparks = "has-foxparks",
    }
}

impl Effect {
    /// The same candle in the hand.
    pub fn when_held(self) -> Option<Self> {
        match self {
            Self::WaterCandle => Some(Self::WaterCandleHeld),
            Self::PeaceCandle => Some(Self::PeaceCandleHeld),
            Self::ShadowCandle => Some(Self::ShadowCandleHeld),
            _ => None,
        }
    }
}

impl Biome {
    /// In the order in which the game asks about them.
    pub const NAMED_PILLARS: [Self; 4] =
        [Self::NebulaPillar, Self::VortexPillar, Self::StardustPillar, Self::SolarPillar];
}

words! {
    /// An item that widens the player's view, and with it the search.
    pub enum Scope {
        None = "none",
        RifleScope = "rifle-scope" | "步枪瞄准镜" | "步槍瞄準鏡",
        Binoculars = "binoculars" | "双筒望远镜" | "雙筒望遠鏡",
        SniperRifle = "sniper-rifle" | "狙击步枪" | "狙擊步槍",
        SniperRifleAndScope = "sniper-rifle-and-scope",
    }
}

words! {
    /// Which side of the town rule an attempt is on.
    pub enum Kind {
        Hostile = "hostile",
        Friendly = "friendly",
    }
}

words! {
    /// Whether an NPC dies by the same chance in every tick, or at a set age.
    pub enum LifetimeKind {
        Memoryless = "memoryless",
        Fixed = "fixed",
    }
}

words! {
    /// Whether NPCs are told apart.
    pub enum Pools {
        BuiltIn = "built-in" | "default",
        None = "none",
    }
}

words! {
    /// Terrain that needs no file.
    pub enum Preset {
        Flat = "flat",
        Hills = "hills",
        Caves = "caves",
    }
}

words! {
    /// How ticks are played: `tick` one by one, `fast` with the same distribution.
    pub enum Engine {
        Fast = "fast",
        Tick = "tick",
    }
}

words! {
    /// Why a roll that came up gave no NPC.
    pub enum Loss {
        SolidTile = "solid-tile",
        Wall = "wall",
        NoFloor = "no-floor",
        SafeBox = "safe-box",
        Clearance = "clearance",
        OnScreen = "on-screen",
        Dungeon = "dungeon",
        Honey = "honey",
        MowedGrass = "mowed-grass",
        Nothing = "nothing",
        NpcLimit = "npc-limit",
    }
}

/// When in an attempt a [`Loss`] happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LossStage {
    /// It fails one try, and the search goes on.
    Try,
    /// It rejects the spot that the search found.
    Spot,
    /// The spot is good, and the tick ends, but no NPC comes.
    Choice,
}

impl Loss {
    pub fn stage(self) -> LossStage {
        match self {
            Self::SolidTile | Self::Wall | Self::NoFloor | Self::SafeBox | Self::Clearance => {
                LossStage::Try
            }
            Self::OnScreen | Self::Dungeon | Self::Honey | Self::MowedGrass => LossStage::Spot,
            Self::Nothing | Self::NpcLimit => LossStage::Choice,
        }
    }

    /// Whether any terrain at all can cause it, so that the results always have its row.
    pub fn is_usual(self) -> bool {
        self.stage() == LossStage::Try || self == Self::OnScreen
    }
}

/// A value for each side of the town rule.
pub type ByKind<T> = [T; 2];

impl Kind {
    pub fn each<T>(value: impl FnMut(Self) -> T) -> ByKind<T> {
        [Self::Hostile, Self::Friendly].map(value)
    }
}

impl<T> std::ops::Index<Kind> for ByKind<T> {
    type Output = T;

    fn index(&self, kind: Kind) -> &T {
        let [hostile, friendly] = self;
        if kind == Kind::Hostile { hostile } else { friendly }
    }
}

impl<T> std::ops::IndexMut<Kind> for ByKind<T> {
    fn index_mut(&mut self, kind: Kind) -> &mut T {
        let [hostile, friendly] = self;
        if kind == Kind::Hostile { hostile } else { friendly }
    }
}
