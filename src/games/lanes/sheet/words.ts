// The words of headers, in English, German, French, Spanish, Japanese and Chinese. Accents and letter case don't count.

/** `names` are the ways to call a thing, the plainest first, each one word or several. `beside` may stand with any of them. */
export interface Words {
  readonly names: string;
  readonly beside?: string;
}

/** These say nothing, in any header. */
export const FILLERS = `base basic max maximum maximal total value val unit stat stats avg average start starting initial
  default amount lv1 lvl1 level1 the of basis grund wert gesamt maximale einheit de du la le des valeur valor maximo
  maxima inicial del 最大 基本 基礎 初期 値 基础 初始 值`;

export const PERCENT = "percent pct prozent";

const STRIKE = "attack atk att weapon fire shot hit angriff angriffs attaque ataque 攻撃 攻击";
const CHANCE = `chance rate probability prob ${PERCENT} wahrscheinlichkeit taux probabilidad 率 確率 概率 几率`;
const WEAPON =
  "weapon melee physical phys ground normal primary main waffe waffen nahkampf arme arma fisico physique 物理";

const each = (firsts: string, seconds: string): string =>
  firsts
    .split(" ")
    .flatMap((first) => seconds.split(" ").map((second) => `${first} ${second}`))
    .join(", ");

export const STAT_WORDS = {
  hp: {
    names: `hp, health, hit points, hit point, life, mhp, leben, lebenspunkte, lp, tp, trefferpunkte, gesundheit, pv, vie, sante,
      vida, salud, ps, 体力, ヒットポイント, ライフ, 生命, 血量, lives, wounds, toughness, zahigkeit, zaehigkeit, hits, durability,
      vitality, 耐久`,
    beside: "points pts punkte puntos 力 上限",
  },
  attack: {
    names: `attack, atk, dmg, damage, angriff, angriffs, schaden, attaque, degats, degat, ataque, dano, 攻撃, ダメージ, 攻击, 伤害,
      att, atq, atck, dam, power, pow, strength, str, starke, staerke, kraft, force, puissance, fuerza, poder, パワー, 威力, 力量`,
    beside: `${WEAPON} points pts punkte puntos dice die roll per hit 力`,
  },
  defense: {
    names: `defense, defence, def, armor, armour, verteidigung, rustung, ruestung, abwehr, panzerung, armure, defensa, armadura,
      防御, 防禦, 守備, 护甲, 装甲`,
    beside: "physical phys melee points pts punkte puntos physique fisica 物理 力",
  },
  speed: {
    names: `speed, spe, spd, tempo, geschwindigkeit, initiative, agility, agi, schnelligkeit, vitesse, agilite, velocidad,
      agilidad, iniciativa, 素早さ, すばやさ, 敏捷, 速さ, 速度`,
    beside: "性",
  },
  range: {
    names: "range, reichweite, reach, rng, portee, alcance, 射程, 攻撃 範囲, 攻击 范围, 攻击 距离",
    beside: `${STRIKE} ground tiles cells 距離 半径`,
  },
  rate: {
    names: `${each(STRIKE.replace(" hit", ""), "speed spd rate")}, rate, aspd, attacks per second, attacks per sec,
      angriffs tempo, angriffs geschwindigkeit, vitesse attaque, cadence, velocidad ataque, cadencia, 攻撃 速度, 攻击 速度, 攻速`,
    beside: "d",
  },
  /** The time between two blows. */
  interval: {
    names: `reload time, cooldown time, cooldown, cool down, reload, ${each(STRIKE, "interval delay period time cd")}, hit speed, abklingzeit, nachladezeit,
      recharge, recarga, 攻撃 間隔, 攻击 间隔, 冷却`,
    beside: `${STRIKE} time s sec secs seconds ms frames ticks temps tiempo 时间`,
  },
  hit: { names: "hit, accuracy, acc, treffer, genauigkeit, precision, punteria, 命中", beside: `${CHANCE} to quote` },
  dodge: { names: "dodge, evasion, evade, eva, ausweichen, ausweich, esquive, esquiva, 回避, 闪避", beside: CHANCE },
  crit: {
    names: "crit, critical, cri, krit, kritisch, critique, critico, 会心, クリティカル, 暴击",
    beside: `${CHANCE} hit strike treffer coup golpe`,
  },
  cost: {
    names:
      "cost, costs, price, kosten, preis, cout, prix, coste, costo, precio, コスト, 価格, 费用, 花费, 价格, 成本, cmc",
    beside:
      "mana gold energy elixir coin coins money g gp point points credit credits summon deploy buy purchase play card converted or oro マナ 法力",
  },
  tier: { names: "tier, level, rank, lv, lvl, stufe, rang, niveau, nivel, rango, レベル, ランク, 等级, 星级" },
  element: {
    names: "element, elements, elemente, elemento, 属性, 元素, type, types, typ, tipo, タイプ, attribute",
    beside: "1 2 3 i ii primary secondary first second elemental",
  },
  name: {
    names: `name, unit, units, card, monster, enemy, creature, hero, champion, character, einheit, einheiten, bezeichnung, karte,
      gegner, nom, unite, carte, monstre, nombre, unidad, carta, monstruo, 名前, 名称, 名字, 名`,
    beside: "type display english en",
  },
  /** These serve as names where no column is called so. */
  key: { names: "type, typ, id, key, identifier", beside: "card monster enemy" },
} satisfies Record<string, Words>;

export type Meaning = keyof typeof STAT_WORDS;

/** These may be what a unit costs, or what it has or leaves behind. */
export const CURRENCY: Words = {
  names: "gold, mana, points, energy, elixir, coins, credits, minerals, supply, punkte",
};

/** The ends of a span. */
export const LOW = "min minimum minimal low minimo 最小";
export const HIGH = "max maximum maximal high maximo 最大";

/** Lists of elements or types, each with whose blow it changes, and by what. */
export const AFFINITIES = [
  {
    names: `${each("strong good effective", "against vs")}, counters, beats, stark gegen, fort contre, fuerte contra, 得意, 克制`,
    key: "deals",
    factor: 2,
  },
  {
    names: `${each("weak bad", "against vs")}, schwach gegen, faible contre, debil contra, 苦手`,
    key: "deals",
    factor: 0.5,
  },
  {
    names:
      "weakness, weaknesses, weak to, weak, schwache, schwaeche, schwachen, faiblesse, faiblesses, debilidad, debilidades, 弱点",
    key: "takes",
    factor: 2,
  },
  {
    names:
      "resistance, resistances, resists, resist, resistant to, resistenz, resistenzen, resistencia, resistencias, 耐性, 抗性",
    key: "takes",
    factor: 0.5,
  },
  {
    names: "immunity, immunities, immune to, immune, immunitat, immunite, inmunidad, 無効, 免疫",
    key: "takes",
    factor: 0,
  },
] as const;

/** Before an enemy's or an element's name, in the header of a column of factors. */
export const DEALING =
  /^(?:(?:dmg|damage|attack|factor|schaden|angriff|faktor)[\s._]*)?(?:against|vs\.?|gegen|contre|contra)[\s._]*/i;
export const TAKING = /^(?:(?:dmg|damage|schaden)[\s._]*)?(?:takes from|takes|taken from|from|von|durch)[\s._]*/i;

/** In a chart's corner or headers. */
export const ATTACKING = /att[ai]|atk|angr|offen|source|damage.?type|move|ataq|atac|攻/i;
export const DEFENDING = /def|target|vertei|ziel|armou?r|cible|objetivo|防|受/i;

/** What plainly has nothing to do with fighting. */
export const HARMLESS: Words = {
  names: `id, key, no, nr, num, number, index, code, uid, uuid, guid, slug, name, title, description, desc, note, notes, comment,
    comments, remark, remarks, xp, exp, experience, reward, rewards, bounty, loot, drop, drops, score, notiz, notizen, beschreibung,
    kommentar, bemerkung, nummer, farbe, bild, erfahrung, belohnung, nom, commentaire, couleur, recompense, nombre, descripcion,
    nota, notas, imagen, recompensa, 説明, 備考, 番号, 経験, 報酬, 描述, 备注, 编号, 经验, 奖励, 图标`,
  beside:
    "card monster enemy character display internal long short gold money item items rate chance kill given yield dex pokedex english japanese en jp",
};

/** A header with one of these words is about looks, sound or prose, whatever else it says. */
export const MEDIA = `icon emoji image img picture portrait sprite texture prefab mesh animation anim art artist color colour tint
  sound sfx wav audio url link file filename path flavor flavour lore verb message note notes comment comments description`;

/** What people type for "nothing". */
export const PLACEHOLDER = /^(?:[-–—―_/]+|n\/?a|none|null|nil|nan|keine?|aucune?|ninguno|なし|无)$/i;

/** As a range. */
export const MELEE = /^(?:melee|m[êe]l[ée]e|nahkampf|touch|cuerpo a cuerpo|近接|近战)$/i;

const SUMS =
  "total|totals|sum|summe|gesamt|average|averages|avg|mean|median|mittelwert|durchschnitt|moyenne|promedio|合計|平均";

/** The name of a row that sums up the others. */
export const TOTALS = new RegExp(`^(?:(?:grand|sub) ?)?(?:${SUMS})(?: ?[:(].*)?$`, "i");

/** A name with such a word may be that of a unit too, so its numbers decide. */
export const MAYBE_TOTALS = new RegExp(`(?:^|\\P{L})(?:${SUMS}|all|overall|alle)(?:\\P{L}|$)`, "iu");

/** What people type for yes and no. */
export const TRUTHS: Readonly<Record<string, boolean>> = {
  true: true,
  yes: true,
  wahr: true,
  ja: true,
  false: false,
  no: false,
  falsch: false,
  nein: false,
};
