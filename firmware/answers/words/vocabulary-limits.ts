// Words that people use for what the station cannot recognise, so that it can say why it does not know.
import { wordSet } from './pattern.ts';

type Row = [reason: (word: string) => string, words: Set<string>];

/** What cannot be told about a subject that can be seen. */
const ATTRIBUTES: Row[] = [
  [
    () => 'I cannot recognise colours or clothing.',
    wordSet(`red blue green yellow black white gray brown orange pink purple silver ginger color colored wearing wear wore dressed
      jacket coat hat cap hoodie shirt dress uniform mask masked helmet vest shoes clothes clothing`),
  ],
  [
    () => 'I cannot tell who someone is, or what they look like.',
    wordSet(`tall short old young elderly male female bald blonde beard face faces name names age gender identity identify
      recognize recognise familiar unfamiliar unknown unique different distinct same new regular suspicious strange unusual
      weird odd stray whose unauthorized`),
  ],
  [
    () => 'I see who comes, goes and stays, but not what they do or how they are.',
    wordSet(`eat eats ate eaten eating fed drink drank drinking drunk cook cooks cooked cooking sleep sleeps slept sleeping asleep
      awake wake woke nap napping play plays played playing steal steals stole stolen stealing shoplift shoplifting buy buys
      bought purchase purchased pay paid sold sales revenue smoke smokes smoking read reading cleaning cleaned carry carried
      carrying holding fight fighting dancing running sitting lying doing pee peed poop pooped chew chewed dig digging scratch
      jumped jump climb climbed deliver delivered delivers delivery deliveries hurt injured serious badly sick happy sad walked touch touched
      took taken broke break breaks browsing queue`),
  ],
  [
    () => 'I have no sound, only pictures.',
    wordSet(`bark barks barked barking meow meowing cry cries cried crying knock knocks knocked knocking ring rings rang rung noise
      noises sound sounds said say talk talking shout shouting scream hear heard loud alarm`),
  ],
];

const SUBJECTS: Row[] = [
  [
    () => 'I cannot tell why a camera was off. Ask whether any camera was offline.',
    wordSet('power wifi internet electricity'),
  ],
  [
    () => 'I can tell about falls, but no other kind of accident. Ask whether anyone fell.',
    wordSet('accident accidents emergency emergencies'),
  ],
  [
    (word) => `I cannot recognise "${word}". I know people, dogs, cats, vehicles and what the owner has taught me.`,
    wordSet(`fox foxes deer raccoon raccoons squirrel squirrels bird birds bear bears coyote coyotes rat rats mouse mice rabbit
      rabbits snake possum skunk badger hedgehog horse wildlife van taxi plate tesla suv`),
  ],
  [
    (word) => `I have not been taught to recognise "${word}". The owner can teach things and scenes in the app.`,
    wordSet(
      'open opened closed shut locked unlocked lock window windows fire flood leak weather sunny windy temperature mail post letter',
    ),
  ],
  [
    () => 'I answer about what the cameras saw. Alerts are listed in the app, and by list_alerts.',
    wordSet('alerts notifications'),
  ],
  [
    () => 'I can count and time what I saw in a period, but I know nothing of habits.',
    wordSet(
      'average usually normally typically typical usual mondays tuesdays wednesdays thursdays fridays saturdays sundays',
    ),
  ],
];

const reasonIn = (rows: Row[], word: string): string | undefined =>
  rows.find(([, words]) => words.has(word))?.[0](word);

export const whyUntellable = (word: string): string | undefined => reasonIn(ATTRIBUTES, word);
export const whyUnrecognisable = (word: string): string | undefined => whyUntellable(word) ?? reasonIn(SUBJECTS, word);
