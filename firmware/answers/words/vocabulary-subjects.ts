import { ANYTHING, PERSON, PET_LABELS, type Subject, VEHICLE_LABELS } from '../query.ts';
import { phraseList } from './pattern.ts';

/** What a word for a subject implies besides. */
export type Role = 'customer' | 'visitor' | 'nobody' | 'everybody' | 'identity' | 'opposite' | 'movement';
export type Mention = Subject & { role?: Role };

const of = (noun: string, labels = [noun]): Subject => ({ labels, noun });
const row = (subject: Subject, phrases: string, role?: Role): [Mention, string[]] => [
  { ...subject, role },
  phraseList(phrases),
];

export const SUBJECTS = [
  row(
    PERSON,
    `person, persons, people, anyone, anybody, someone, somebody, any one, any body, some one, some body, human, humans,
    human being, human beings, individual, individuals, folk, folks, a soul, occupant, occupants, pedestrian, pedestrians`,
  ),
  row(PERSON, 'nobody, no one, no body', 'nobody'),
  row(PERSON, 'everyone, everybody, every one', 'everybody'),
  row(
    PERSON,
    `customer, customers, shopper, shoppers, client, clients, patron, patrons, punters, footfall, foot traffic, walk ins,
    walkins, entries, entrants`,
    'customer',
  ),
  row(PERSON, 'visitor, visitors, caller, callers, guest, guests', 'visitor'),
  row(
    PERSON,
    `mum, mom, mummy, mommy, mother, dad, daddy, father, parent, parents, grandma, granny, gran, nan, nana, grandmother,
    grandpa, grandad, granddad, grandfather, sister, brother, wife, husband, partner, son, daughter, aunt, uncle, cousin,
    girlfriend, boyfriend, friend, friends, roommate, flatmate, housemate, neighbor, neighbors, landlord, tenant, family,
    man, men, woman, women, guy, lady, ladies, boy, boys, girl, girls, kid, kids, child, children, baby, toddler, teenager,
    teenagers, adult, adults, stranger, strangers, intruder, intruders, burglar, burglars, thief, thieves, prowler, trespasser,
    postman, mailman, postie, mail carrier, courier, driver, delivery driver, delivery man, delivery guy, delivery person,
    cleaner, carer, caregiver, nurse, doctor, nanny, babysitter, dog walker, dog sitter, gardener, plumber, electrician,
    resident, residents, patient, police, staff, employee, employees, worker, workers, manager, cashier, boss, staff member, supplier,
    ben, tim, ann, dan, tom, ted, ron, wes, sam, ian, pat, hal, theo, thea`,
    'identity',
  ),
  row(of('dog'), 'dog, dogs, puppy, puppies, pup, pups, doggy, doggie, doggo, pooch, hound, mutt, pupper, canine'),
  row(of('cat'), 'cat, cats, kitty, kitties, kitten, kittens, kitty cat, moggy, pussycat, puss, feline'),
  row(of('pet', PET_LABELS), 'pet, pets'),
  row(of('animal', PET_LABELS), 'animal, animals, critter, critters, creature, creatures'),
  row(of('car'), 'car, cars, automobile, automobiles, auto'),
  row(of('vehicle', VEHICLE_LABELS), 'vehicle, vehicles'),
  row(of('truck'), 'truck, trucks, lorry, lorries, pickup truck'),
  row(of('bus'), 'bus, buses'),
  row(of('motorcycle'), 'motorcycle, motorcycles, motorbike, motorbikes'),
  row(of('bicycle'), 'bicycle, bicycles, bike, bikes'),
  row(ANYTHING, 'anything, something'),
  row(ANYTHING, 'activity, activities, motion, movement, movements, action, sign of life, signs of life', 'movement'),
  row(ANYTHING, 'nothing', 'nobody'),
];

/** Other words for what owners often teach. A row applies once one of its phrases has been taught. */
export const TAUGHT_SYNONYMS = [
  'keys, key, house keys, car keys, car key, keyring, key ring, keychain, door keys',
  'glasses, spectacles, specs, eyeglasses, reading glasses',
  'sunglasses, shades, sunnies',
  'wallet, billfold',
  'headphones, earphones, earbuds, airpods',
  'dentures, false teeth',
  'sofa, couch, settee',
  'handbag, purse, bag',
  'backpack, rucksack, school bag, bag',
  'phone, telephone, mobile, cellphone, cell phone, mobile phone, smartphone, iphone, cell',
  'remote, remote control, tv remote, clicker',
  'parcel, package',
  'laptop, notebook, computer',
  'tablet, ipad',
  'walking stick, cane, stick',
  'walker, walking frame, rollator',
  'pills, tablets, medication, meds, medicine, pill box',
  'cash box, money box, cash tin',
  'ladder, stepladder',
  'leash, lead, dog leash, dog lead',
  'stroller, pram, pushchair, buggy',
  'bin, trash, garbage, rubbish, trash can, garbage can, wheelie bin, dustbin',
  'umbrella, brolly',
  'bike, bicycle',
  'stove, hob, cooker',
  'fridge, refrigerator, fridge door',
  'light, lamp',
  'rain, raining, rained, rains, rainy, rainfall, drizzle, drizzling, pouring, showers',
  'snow, snowing, snowed, snows, snowy, snowfall',
  'fog, foggy, mist, misty',
].map(phraseList);

/** The states in which a scene's name can end, each with its other forms and its opposites. */
export const SCENE_STATES = [
  ['open, opened, opens, opening, ajar', 'closed, close, closes, closing, shut, shuts'],
  ['closed, close, closes, closing, shut, shuts', 'open, opened, opens, opening, ajar'],
  ['on, lit, running, burning', 'off'],
  ['off', 'on, lit'],
  ['full', 'empty'],
  ['empty', 'full'],
  ['out', ''],
  ['up, raised', 'down, lowered'],
  ['down, lowered', 'up, raised'],
].map(([same = '', opposite = '']) => ({ same: phraseList(same), opposite: opposite ? phraseList(opposite) : [] }));
