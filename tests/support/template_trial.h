/* Runs templates written by a test on a sample profile, in a scratch folder. */
#pragma once

#include "support/testing.h"
#include "template/template.h"

typedef struct {
    char *folder;
    PpProfile *profile;
    PpAnalysis *analysis;
    PpTemplateInput input; /* a test may change it before it runs a template */
    PpDocument *document;  /* of the last template run */
    PpArena *arena;
} PpTrial;

/* `sample` is a file of examples/profiles/; `only` is as for --only, or NULL. */
PpTrial *pp_trial_new(const char *sample, const char *only);
void pp_trial_free(PpTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpTrial, pp_trial_free)

/* Writes a file below the scratch folder, and returns its path. */
const char *pp_trial_write(PpTrial *trial, const char *name, const char *text);

/* The document as plain text, a line for each block or table row with "|" between cells; or else
 * the error, less the scratch folder's name. */
const char *pp_trial_run(PpTrial *trial, const char *name_or_path);

/* The same for "t.xml", a <report> that holds `body` from its first line. */
const char *pp_trial_run_body(PpTrial *trial, const char *body);
