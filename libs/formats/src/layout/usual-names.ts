import { nameKey } from '../columns.js';

const names = (list: string): string[] => list.split(' ').map(nameKey);

/** The usual names of each part's column, the likeliest first. */
export const USUAL_NAMES = {
  text: names(
    'full_text text tweet_text tweet content body message comment post review sentence hit_sentence caption feedback ' +
      'post_text comment_text review_text message_text tweet_content raw_content text_original selftext',
  ),
  excerpt: names('snippet opening_text content_snippet'),
  title: names('title headline'),
  id: names('id_str tweet_id status_id comment_id message_id review_id id post_id document_id resource_id uuid guid'),
  time: names(
    'created_at tweet_created tweet_date created created_utc created_time timestamp datetime published published_at ' +
      'publish_date posted_at posted date time',
  ),
  author: names(
    'author author.username screen_name user.screen_name username user.username handle user.handle influencer ' +
      'extra_author_attributes.name author_name user user.name reviewer name',
  ),
  source: names('source'),
  fingerprint: names('fingerprint'),
  kind: names('kind'),
  editedAt: names('edited_at'),
  lang: names('lang language'),
  url: names('url permalink tweet_url post_url link'),
  parentId: names('parent_id in_reply_to_status_id_str in_reply_to_status_id'),
  rootId: names('root_id'),
  followers: names('followers followers_count user.followers_count user_followers twitter_followers'),
  medium: names('page_type source_type'),
};

/** Names that may be the text's, where no usual one is there. */
export const MAYBE_TEXT = /(?<!con)text$|(comment|content|body|message|review|tweet)s?$|^(description|claim|summary)$/;

const EVERY_USUAL_NAME = new Set(Object.values(USUAL_NAMES).flat());
const WORDING_NAMES = new Set([...USUAL_NAMES.text, ...USUAL_NAMES.excerpt, ...USUAL_NAMES.title]);

export const isUsualName = (key: string): boolean => EVERY_USUAL_NAME.has(key);
export const isWordingName = (key: string): boolean => WORDING_NAMES.has(key);
