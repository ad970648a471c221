/* Laid-out pages, and what must hold of any. */
#pragma once

#include "api/report.h"
#include "support/testing.h"

typedef struct {
    PpProfile *profile;
    PpReport *report; /* NULL if the options ask for what the input lacks */
} LaidOut;

/* `options` is as in "figure=nest size=85mm". */
LaidOut laid_out(const char *input, const char *options);
void laid_out_clear(LaidOut *made);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaidOut, laid_out_clear)

static inline const PpScene *
laid_out_page(const LaidOut *made, guint index)
{
    return made->report->pages->pdata[index];
}

/* Each of its texts on a line. The caller frees it. */
char *scene_texts(const PpScene *scene);

/* NULL, or the first mark that leaves the page, text that is too small, overlaps another, prints no
 * number, or lacks contrast in a built-in theme. The caller frees it. */
char *scene_flaw(const PpScene *scene, double least_size);
