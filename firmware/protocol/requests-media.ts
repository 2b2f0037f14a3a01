export const mediaRequests = {};
