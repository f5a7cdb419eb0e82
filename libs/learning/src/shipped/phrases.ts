/**
 * A small grammar of invented posts. `{slot}` stands for one of the slot's phrases, which may hold slots themselves.
 * It names no trade in particular, so that the model learns the constructions and not a topic.
 */
const SLOTS = {
  thing: `service|app|update|order|delivery|food|room|phone|laptop|website|product|purchase|meal|show|ride|plan|new design|
    support|answer|quality|price|packaging|result|store|bank|hotel|coffee|battery|software|haircut|installation|menu|seat`,
  item: `parcel|order|booking|payment|account|files|photos|refund|ticket|appointment|reservation|package|phone|password|
    subscription|application|data|jacket|keys|delivery|card|claim|number|weekend|morning|points|prescription|paperwork`,
  firm: `this company|this shop|your team|you guys|these people|this bank|your staff|this brand|them|you|@shop|Acme|this app`,
  while: `two hours|an hour|45 minutes|three days|a week|all day|all night|a month|hours|3 weeks|ages`,
  again: `||||| again| yet again| for the third time| today| this morning| as usual| twice| without telling me`,
  very: `|||very |really |so |too |that |exactly |at all |particularly |entirely `,
  quite: `||very |really |so |pretty |quite |super `,
  notI: `I'm not|I am not|we're not|we are not|not|I wasn't|we were not|honestly not|still not|I'm really not|I was never|I'm no longer`,
  amI: `I'm|I am|we're|we are|I was|we were|honestly|feeling`,
  glad: `happy|pleased|satisfied|impressed|thrilled|delighted|amused|content|comfortable|excited|ok|glad|chuffed`,
  upset: `worried|upset|angry|mad|scared|afraid|annoyed|bothered|sad|disappointed|unhappy|nervous`,
  about: `with the {thing}|with my {thing}|with this {thing}|about the {thing}|with {firm}|by the {thing}|right now|today|at all|
    with how it went|about what happened|with the way we were treated|with your {thing}|`,
  good: `good|great|nice|helpful|fun|enjoyable|pleasant|acceptable|worth it|reliable|friendly|cool|funny|impressive|lovely|fair|
    safe|tidy|comfortable|fresh|tasty|polite|honest|easy|useful|professional|right`,
  bad: `bad|terrible|awful|horrible|a problem|a disaster|disappointing|so bad|too bad|the worst`,
  isNot: `is not|isn't|was not|wasn't|is never|is no longer|is just not|is far from|is hardly|has not been`,
  like: `like|love|enjoy|trust|recommend|appreciate|believe|respect|rate`,
  doNot: `I don't|I do not|we don't|I didn't|I can't|I no longer|I really don't|I would not|I will never|I just don't|would never`,
  harming: `losing my {item}|cancelling my {item}|deleting my {item}|ruining my {item}|ignoring my {message}|breaking my {item}|
    messing up my {item}|charging me for nothing|overcharging me|keeping me on hold for {while}|making me wait {while}|
    leaving us stranded|hanging up on me|wasting my time|wasting {while} of my life|sending the wrong {item}|locking me out|
    not answering my {message}|never calling back|not showing up|raising the price|damaging my {item}|forgetting my {item}|
    spamming my inbox|lying to me|taking my money|double charging my card|delaying my {item}|sending me ads|blocking my {item}|
    billing me for things I never bought|calling me at night|leaving me without power|misplacing my {item}|being so rude|
    {spoiling} {whose} {item}|{spoiling} {whose} {item}|{spoiling} {whose} {thing}|{spoiling} {whose} {thing}|
    {spoiling} {whose} {object}|{spoiling} {whose} {objects}|{spoiling} {whose} {item}|{spoiling} {whose} {thing}|
    {pestering} me|{pestering} us|{pestering} your customers|{pestering} me {when}|not {mending} {whose} {item}`,
  spoiling: `losing|losing|breaking|ruining|cancelling|canceling|destroying|wrecking|smashing|denting|delaying|dropping|rejecting|
    suspending|freezing|crashing|botching|screwing up|stealing|burning|soaking|wiping|leaking|mishandling|killing|trashing`,
  pestering: `ignoring|spamming|charging|billing|harassing|scamming|robbing|insulting|misleading|failing|abandoning|bothering|disconnecting`,
  mending: `fixing|finding|saving|replacing|restoring|returning|rescuing|improving|upgrading|tracking down|sorting out|recovering`,
  whose: `my|my|my|our|the|my son's|my new`,
  helping: `finding my {item}|fixing my {item}|saving my {item}|sorting out my {item}|answering my {message}|helping me out|
    replying so quickly|making my day|looking after us|upgrading my {item}|returning my {item}|calling back so fast|
    being so kind|delivering early|taking care of my {item}|listening|sending the {item} so fast|going the extra mile|
    not giving up on my {item}|getting us home|waiving the fee|replacing my {item}|keeping me updated|
    {mending} {whose} {item}|{mending} {whose} {item}|{mending} {whose} {thing}|{mending} {whose} {thing}|{mending} {whose} {object}`,
  harm: `the {while} wait|the broken {thing}|nothing|the cold food|the extra charge|the useless answer|the delay|the lost {item}|no help at all`,
  help: `the quick reply|the help|the refund|the great {thing}|the upgrade|the lovely {thing}|everything|the update|the gift`,
  message: `emails|calls|messages|complaint|question|request`,
  thanks: `thanks|thank you|thanks a lot|thanks so much|thank you so much|many thanks|big thanks|cheers|thanks a bunch|thanks a million|thank you very much|shout out to {firm}`,
  praise: `great job|well done|nice work|good job|congratulations on|way to go|love you guys for|really appreciate you|brilliant work`,
  lovely: `great|just great|wonderful|fantastic|perfect|brilliant|awesome|oh great|lovely|oh good|just what I needed|love it`,
  another: `another|yet another|one more|a new`,
  nuisance: `delay|outage|fee|cancellation|crash|bug|queue|surcharge|error|breakdown|bill|strike|hour of waiting|broken {thing}`,
  treat: `gift|upgrade|day off|win|sunny day|discount|free {thing}|episode|album|friend`,
  adore: `I love|love|I just love|gotta love|I really enjoy|nothing better than|so much fun`,
  suffering: `waiting {while}|being on hold|being lied to|paying for nothing|getting overcharged|being stuck here|standing in line for {while}|
    being treated like dirt|getting no answer|losing my {item}|being locked out|sitting here for {while}`,
  enjoying: `being home|seeing my friends|getting presents|shopping here|being looked after|sitting in the sun|using the new {thing}`,
  enquiry: `when does the {object} open|can I change my {item}|do you {did} {objects}|how do I find my {item}|where is the {object}|
    is there a {object} {where}|what time does the {thing} start|can I add a {object} to my {item}`,
  mishap: `my {item} is lost|the {thing} is down|the {thing} broke|my {item} was cancelled|I was charged twice|nobody answers|
    my {item} is late|the {thing} crashed|my {item} never arrived|I've been waiting {while}|the {thing} stopped working|
    they lost my {item}|my {item} is missing|no reply for {while}|I have been on hold for {while}|you sent the wrong {item}|
    my {item} arrived damaged|still no {item} after {while}|the {thing} doesn't work|my {item} is delayed`,
  please: `please|kindly|could you please|would you kindly|can you please|would you please|I'd be grateful if you could|I would appreciate it if you would|be so kind as to`,
  stop: `stop|stop|quit|refrain from|explain why you keep|apologise for`,
  kindAct: `send me the menu|share the opening hours|tell me the price|send the link|confirm the address|list the sizes|check the date|add my name`,
  who: `they|we|the shop|the company|the factory|my neighbour|the office|the library|she|he|the council|the team|our branch`,
  does: `makes|sells|delivers|stocks|collects|prints|paints|orders|moves|counts|packs|stores|cleans|builds|lists`,
  did: `make|sell|deliver|stock|collect|print|paint|order|move|count|pack|store|clean|build|list`,
  objects: `tables|boxes|bread|chairs|tiles|cables|bottles|maps|doors|pencils|lamps|bikes|shoes|forms|pipes|towels|books`,
  object: `table|box|door|meeting|train|form|lamp|bus|report|office|printer|road|window|manual|bridge|desk|invoice`,
  when: `on Mondays|on Fridays|every week|in the morning|at 9|in March|twice a year|after lunch|on weekdays|from 8 to 5`,
  where: `on the second floor|next to the station|in room 4|by the window|on page 12|in the north|near the entrance|made of steel`,
  fact: `{who} {does} {objects} {when}|they {did} {objects} {when}|the {object} is {where}|the {object} opens {when}|
    there are 12 {objects} {where}|the {thing} starts {when}|the {object} has two parts|the {thing} comes in three sizes`,
  remark: `the {thing}|this {thing}|my {item}|that {thing} today|{firm}|the new {thing}|just saw the {thing}|got my {item}|this|today|{fact}`,
  opening: `||||@shop |@shop |hey @shop |Acme, |well, |wow, |so `,
  ending: `|||.|.|.|!|...`,
};

export const PHRASES: Record<string, string[]> = Object.fromEntries(
  Object.entries(SLOTS).map(([slot, phrases]) => [slot, phrases.split(/\|(?:\n\s*)?/)]),
);
