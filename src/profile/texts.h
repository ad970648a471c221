/* A walk over every text of a run, for whatever must change them all. */
#pragma once

#include "profile/profile.h"

typedef enum {
    PP_TEXT_FUNCTION,
    PP_TEXT_MODULE, /* the application is one too */
    PP_TEXT_FILE,
    PP_TEXT_OTHER, /* aliases, facts, headers and cells */
    PP_TEXT_ROLE_COUNT,
} PpTextRole;

/* Returns the text or its replacement, a string of the profile. It is never given NULL. */
typedef const char *(*PpRewrite)(const char *text, PpTextRole role, gpointer data);

/* Rewrites all but the run's label, which is chosen with the other runs in view. */
void pp_run_rewrite_texts(PpRun *run, PpRewrite rewrite, gpointer data);

/* The text or, if `taken` holds it, "text (2)", "text (3)" and so on. `taken` is a table from
 * g_hash_table_new(NULL, NULL), which then holds the result too. */
const char *pp_profile_unused_name(PpProfile *profile, GHashTable *taken, const char *text);
