/** The paths of what tools rewrite as they run, in a project that forgot to ignore it. */
export const CACHE =
  /(?:^|\/)(?:__pycache__|\.(?:\w+_)?cache|\.hypothesis|\.nyc_output|[^/]+\.egg-info)\/|(?:^|\/)\.(?:coverage|DS_Store|eslintcache)$|\.tsbuildinfo$/;
