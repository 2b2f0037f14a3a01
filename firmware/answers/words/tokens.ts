// Text as people type it, into plain lower-case words.
import { KNOWN_WORDS } from './pattern.ts';

const SHORTHAND = new Map(
  `u=you, ur=your, r=are, ya=you, ppl=people, peeps=people, rn=right now, atm=right now, pls=please, plz=please, pl=please,
  thx=thanks, ty=thanks, b4=before, btw=between, btwn=between, b/w=between, w/o=without, yday=yesterday, yest=yesterday,
  tdy=today, 2day=today, tonite=tonight, 2nite=tonight, nite=night, tmrw=tomorrow, tmr=tomorrow, morn=morning, arvo=afternoon,
  any1=anyone, ne1=anyone, some1=someone, sum1=someone, no1=nobody, noone=nobody, sb=somebody, smth=something, cam=camera,
  cams=cameras, cctv=cameras, webcam=camera, pic=picture, pics=pictures, vid=video, rm=room, wk=week, wknd=weekend, lmk=let me know, lt=let,
  lemme=let me, gimme=give me, wanna=want to, gonna=going to, dunno=do not know, cannot=can not, cant=can not, wont=will not,
  dont=do not, didnt=did not, doesnt=does not, isnt=is not, arent=are not, wasnt=was not, werent=were not, hasnt=has not,
  havent=have not, hadnt=had not, aint=is not, couldnt=could not, wheres=where is, whens=when is, whats=what is, whos=who is,
  hows=how is, theres=there is, thats=that is, its=it is, im=i am, ive=i have, whered=where did, anyones=anyone is,
  someones=someone is, nobodys=nobody is, wat=what, wut=what, wen=when, wer=where, hw=how, teh=the, da=the, tha=the, wuz=was,
  wether=whether, dose=does, iz=is, n=and, vs=versus, approx=around, avg=average, num=number, qty=number, abt=about,
  colour=color, favour=favor, neighbour=neighbor, neighbours=neighbors, summarise=summarize, grey=gray, anytime=any time,
  everytime=every time, lastnight=last night, rightnow=right now, howmany=how many, bout=about, cuz=because, didja=did you, wheredid=where did, tho=though, owt=out, telly=tv, thru=through, ystrdy=yesterday,
  shes=she is, hes=he is, theyre=they are, youre=you are, id=i would, whn=when, wht=what, whr=where, hve=have, coz=because`
    .split(/,\s*/)
    .map((row) => row.split('=') as [string, string]),
);
for (const words of SHORTHAND.values()) for (const word of words.split(' ')) KNOWN_WORDS.add(word);

const REWRITES: [RegExp, string][] = [
  [/[‘’ʼ`´]/g, "'"],
  [/\bwon't\b/g, 'will not'],
  [/\bcan't\b/g, 'can not'],
  [/\bain't\b/g, 'is not'],
  [/\blet's\b/g, 'let us'],
  [/\bo' ?clock\b/g, ' oclock'],
  [/n't\b/g, ' not'],
  [/'re\b/g, ' are'],
  [/'ve\b/g, ' have'],
  [/'ll\b/g, ' will'],
  [/'m\b/g, ' am'],
  [/\b(where|when|how|what|who)'d\b/g, '$1 did'],
  [/'d\b/g, ' would'],
  [/\bhow long's\b/g, 'how long has'],
  [/'s (?=been|got\b|gone|had\b|fallen|come\b|happened)/g, ' has '],
  [/\b(where|when|what|who|how|there|that|it|he|she|(?:any|some|no|every) ?(?:one|body|thing))'s\b/g, '$1 is'],
  [/'s\b/g, ''],
  [/(?<![a-z])([ap])\. ?m\b\.?/g, '$1m'],
  [/\b(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thur?s?|fri|vs|approx)\./g, '$1'],
  [/(\d{4}-\d\d-\d\d) (\d\d:\d\d)(?![\d:]* ?[ap]m)/g, '$1t$2'],
  [/(?<![\d-])(\d\d?)\.(\d\d)(?![\d.])/g, '$1:$2'],
  [/(?<![\d:.-])(\d\d?)\.(\d\d?)\.(\d{4})/g, '$1/$2/$3'],
  [/(^|\s)# ?(of )?(?=[a-z])/g, ' number of '],
  [/\b(\d{4})[/.](\d\d)[/.](\d\d)\b/g, '$1-$2-$3'],
  [/\b(\d\d?)h(\d\d)\b/g, '$1:$2'],
  [/(?<=[\dz])\/(?=\d{4}-)/g, ' to '],
  [/\b(mon|tues?|wed|thur?s?|fri|sat|sun)((?:[a-z]*day)?) ?[-–] ?(?=mon|tue|wed|thu|fri|sat|sun)/g, '$1$2 to '],
  [/\by'?all\b/g, 'you'],
  [/🐶|🐕/gu, ' dog '],
  [/🐱|🐈/gu, ' cat '],
  [/🚗|🚙/gu, ' car '],
  [/🔑/gu, ' keys '],
  [/🏠|🏡/gu, ' home '],
  [/&|\+(?= )/g, ' and '],
  [/@/g, ' at '],
  [/[-=]+>|→/g, ', then '],
  [/>/g, ' over '],
  [/</g, ' under '],
];

const ANY_REWRITE = new RegExp(REWRITES.map(([from]) => from.source).join('|'), 'u');

/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = {
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ς: 'σ',
};

const ISO_TIME = String.raw`\d{4}-\d\d-\d\d(?:t\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:?\d\d(?![\d-]))?)?`;
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]`;
const TOKEN = new RegExp(
  [
    ISO_TIME,
    String.raw`\d\d?/\d\d?(?:/\d{2,4})?|\d\d?(?::\d\d){1,2}|\d+\.\d+|\d+(?:st|nd|rd|th)\b`,
    String.raw`\b(?:b4|b/w|w/o|2day|2nite|(?:any|ne|some|sum|no)1)\b|\d+`,
    String.raw`${UNSPACED}|(?:(?!${UNSPACED})[\p{L}\p{M}\p{Nd}](?<!\d))+`,
    String.raw`(?<=\d ?|\d ?[ap]m ?|noon ?|day ?)[-–—](?= ?(?:\d|noon|midnight|now|\w{3,6}day))`,
    String.raw`[,.;:?!()\n—]| [-–] |\p{Extended_Pictographic}`,
  ].join('|'),
  'gu',
);
/** Faces, hands and hearts set a tone. Any other picture could be the subject, so it stays as an unknown word. */
const TONE = /^[\u{1F600}-\u{1F64F}\u{1F910}-\u{1F92F}\u{1F970}-\u{1F97A}\u{1F440}-\u{1F450}\u{1F493}-\u{1F49F}❤☺✨]$/u;

/** Case and accents make no difference. A comma stands for any break between clauses. */
export function tokenize(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cf}|\p{Variation_Selector}/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[øłđðıßæœς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/[^\S\n]+/g, ' ');
  const plain = (ANY_REWRITE.test(folded) ? REWRITES : []).reduce(
    (sofar, [from, to]) => sofar.replace(from, to),
    folded,
  );
  return (plain.match(TOKEN) ?? [])
    .flatMap((token) => {
      if (token === '-' || token === '–') return 'to';
      if (TONE.test(token) || /^[^\p{L}\p{N}\p{M}\p{Extended_Pictographic}]+$/u.test(token)) return ',';
      return SHORTHAND.get(token)?.split(' ') ?? token;
    })
    .filter((token, i, all) => token !== ',' || (i > 0 && all[i - 1] !== ','));
}

/** The form under which a name is looked up. */
export function phraseKey(name: string): string {
  return tokenize(name)
    .filter((word) => word !== ',')
    .join(' ');
}
