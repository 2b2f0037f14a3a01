// Words that change no answer, once the grammar has taken what it understands.
import { pattern, wordSet } from './pattern.ts';

const GRAMMAR = `a an the my our your their its her any some this that these those it they them there here you i we me us one ones
  is are am was were be been being do does did done have has had having can could would may might
  at in on of to for from by with within into onto upon about around near nearby during over across throughout through via as per up
  and or but so if whether then also too either what which who ask yes no not never none yet already still ever again even
  all just only such itself yourself whatever wherever though although however`;

const MANNER = `really actually currently current presently exactly exact roughly approximately precisely precise possibly maybe perhaps apparently
  probably presumably hopefully obviously literally seriously truly simply specifically specific particular clearly definitely
  certainly indeed absolutely completely totally quite pretty somehow honestly basically like anyway anyways anyhow whatsoever
  incidentally successfully physically visibly briefly momentarily finally eventually accurate accurately approximate estimate estimated
  awfully terribly concisely rough sure certain correct true fact facts possible available relevant actual ish now quick quickly brief short concise little bit
  simple basic general detailed complete comprehensive real`;

const COURTESY = `please kindly thanks thank cheers ta hi hey hello hiya howdy yo oi ok okay alright oh ah aw ugh um umm uh er erm hm hmm hmmm eh huh
  oops whoa wow geez gosh goodness well right sorry apologies lol haha omg yep yeah yup nope nah great good cool nice fine perfect
  watchful assistant dear mate buddy sir madam dude bro pal love darling pray asap urgent urgently btw wait`;

const ASKING = `question query request know tell check say idea think reckon believe suppose assume guess give need want help info information
  details detail answer result results state status everything figure figures value stats statistics user owner behalf case regarding concerning
  involving involved relating related pertaining corresponding matching match matches filter filtered scope according based using
  named called labeled labelled subject type label class category target kind sort`;

const SEEING = `see sees saw seen seeing spot spots spotted detect detects detected detection detections detectable notice noticed catch caught
  sighted sighting sightings glimpse glimpsed record records recorded recording recordings capture captured observe observed
  observation observations logged registered tracked filmed found find visible present presence view sight frame shot screen
  show shows showed shown showing appear appears appearing appearance appearances seem seems seemed look looks looking looked
  indicate indicates indication suggest reveal sign signs trace hint proof evidence exist exists flagged noted identified
  reported report raised triggered stored saved footage video history archive log logs data database
  camera cameras feed feeds station system hub security surveillance monitoring monitored sensor sensors detector`;

const BEING_THERE = `anywhere somewhere everywhere anyplace someplace area room zone space place spot vicinity property site grounds
  stay stays stayed staying remain remained spend spent spends spending hanging waiting standing park parked located situated positioned
  placed kept get got gets getting gotten receive received made make occur occurred occurring occurrence occurrences
  happen happens happened happening event events moment moments episode episodes instance instances occasion occasions
  crossing crossings traffic experience experienced affect affected affecting suffer suffered encounter encountered`;

const TIME_AND_AMOUNT = `time times sometime period periods stretch stretches window timeframe timespan span range interval point stage course
  day date dates whole entire full far earlier lately recently recent timestamp timestamps inclusive local
  total overall altogether combined cumulative cumulatively sum amount separate separately single`;

export const HARMLESS = wordSet([GRAMMAR, MANNER, COURTESY, ASKING, SEEING, BEING_THERE, TIME_AND_AMOUNT].join(' '));

export const HARMLESS_PHRASES = pattern(
  '$stay|(by any|on the off) chance|all in all|just? out of (curiosity|interest)|by the way|(many|much) (thanks|appreciated)|in advance',
  '(at least|more than zero) (/1/|a)? (once|(?=S))|(a single|/1/ or more) (?=S)|even once|$be able to|(manage|managed) to|tell me',
  '(moving|walking|wandering|roaming|lurking|snooping|prowling|sneaking|milling|poking|creeping|pottering|knocking (?=around|about)) (around|about)?',
  '(?<=S $be?) (moving|move|moved|stir|stirred|stirring|active|working (?=in|at))|on earth|the (hell|heck)|(take|took|taken) place',
  '(stupid|silly|damn|damned|bloody|darn|darned|poor|sweet|lovely|blasted|naughty|cheeky|wretched|flipping|freaking|beloved) (old|little)? (?=S)',
  '(?<=all|the) # (?=$camera)|both (of)? (?=$the? $camera)|(?<=$camera) (alone|by itself)|(go|goes|went|gone) off|if (any|anything)|on (the)? site|in question',
);
