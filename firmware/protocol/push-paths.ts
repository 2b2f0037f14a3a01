export const PUSH_API = '/api/push';
/** The page on which a household member takes up an invitation. The invitation follows a "#". */
export const INVITATION_PATH = '/app/join';
