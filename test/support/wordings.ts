// Invented posts, by the kind of fault that they probe. The recipe generates none of them, and none decided a setting.
const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/);

export const NEGATED_PRAISE = lines(`
  Not happy about how this was handled
  We weren't impressed by the rental car
  That was not a good experience
  I didn't enjoy the concert one bit
  Never been satisfied with their broadband
  I can't say I liked the new layout
  This isn't the quality I paid for
  Not exactly thrilled with the plumber
  Nobody at that branch was helpful
  I wouldn't recommend this gym to anyone
  The kids did not have fun at all
  There is nothing pleasant about your checkout
  I no longer feel safe using this app
  Hardly a great start to the holiday
  Their apology doesn't make me feel any better
  Not loving the way you treat loyal customers
  Your driver was neither polite nor careful
  I am really not okay with these fees
  We don't appreciate being ignored
  Can't trust a word they say
`);

export const NEGATED_COMPLAINTS = lines(`
  Couldn't be happier with the repair
  Can't wait for Friday
  Not bad at all, I really like it
  No complaints here, lovely stay
  I can't thank your team enough
  Never had a better burger
  Didn't expect to love it this much
  Can't stop smiling about the new kitchen
  You never disappoint
  No regrets, best purchase of the year
  Nothing beats a Sunday at your cafe
  Could not have asked for a nicer guide
`);

export const POLITE_COMPLAINTS = lines(`
  Please stop texting me at 3am
  Thank you so much for cancelling our flight with no warning
  Great job breaking the login page again
  Would you kindly explain why my suitcase is still missing
  Cheers for scratching my car
  Oh wonderful, another price rise
  Thanks for making me miss my sister's wedding
  Love how your app logs me out every five minutes
  With respect, this is the third broken kettle you have sent
  I'd appreciate a refund for the mouldy bread, thanks
  Fantastic, no hot water again
  Thanks for leaving my parcel out in the rain
  Really grateful to be charged for a room I never got
  Good morning, why has my account been frozen for a week?
  Well done on the worst customer service in town
  Just brilliant. Two hours late and no apology
  Dear team, I am sorry to say that the sofa arrived torn
  Thank you for ignoring all four of my emails
  Nice of you to double the bill without asking
  Could someone please finally fix the lift? It has been broken for a month
`);

export const SINCERE_THANKS = lines(`
  Thanks a lot for finding my bag
  Thank you for the wonderful evening
  Great job fixing the login page
  Cheers for the lift home
  Oh wonderful, the tickets came early
  Thanks for getting me to my sister's wedding on time
  Love how your app remembers my order
  Really grateful to the nurse on the night shift
  Well done on the best customer service in town
  Thank you for sorting out the double charge so fast
  Big thanks to the crew who stayed late for us
  Fantastic, the hot water is back
`);

export const PLAIN_FACTS = lines(`
  The ferry departs at noon
  Version 4.2 adds a settings page
  The committee meets every second month
  Water boils at 100 degrees
  The ferry leaves from pier two
  Our office is on the third floor
  The recipe calls for two eggs
  Trains run every twenty minutes
  He works in the accounts department
  The catalogue is printed in Leeds
  Delivery takes three to five working days
  The museum has four entrances
  She parked behind the bakery
  This model comes in blue or grey
  The meeting was moved to room 6
  Invoices are sent on the first of the month
  The bridge was built in 1932
  Each box holds twelve cartons
  The shop closes at six on Sundays
  They use the same supplier as last year
`);

export const EMOJI_POSTS = Object.entries({
  joy: ['New sofa came 🥰', 'The view from our room 😍', 'Friday 🎉🎉', 'Your baristas ❤️', 'Sorted 👍😊'],
  sadness: ['😢😢😢', 'Last day here 💔', 'They closed my local branch 😞', 'Sold out 😔', 'No tickets left :('],
  anger: ['The queue 😡', 'This printer 🤬', 'Another advert 😠', 'My landlord 🖕', 'Parking fine 😡😡'],
  disgust: ['Their soup 🤮', 'The hotel carpet 🤢', 'Found this in my salad 🤢🤮'],
  fear: ['That noise from the engine 😨', 'Results tomorrow 😰', 'Someone is at the window 😱'],
}).flatMap(([emotion, texts]) => texts.map((text) => ({ text, emotion })));
