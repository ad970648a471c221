#include "option_table.h"

const Option known_options[] = {
    { "output", 'o', TAKES_OUTPUT, "FILE", "Where to write", NULL },
    { "format", 0, TAKES_FORMAT, "FORMAT",
      "For -o -: pdf, html, svg, png, md, tex, csv, json or txt",
      "pdf html svg png md tex csv json txt" },
    { "template", 't', TAKES_TEMPLATE, "NAME|FILE.xml",
      "report (default), ticket, slides, full, or your own", "report ticket slides full figure" },
    { "max-slowdown", 0, TAKES_THRESHOLD, "PERCENT", "The slowdown that fails the check (5)",
      NULL },
    { "jobs", 'j', TAKES_JOBS, "N", "How many pages to make at once (one for each core)", NULL },
    { "of", 0, TAKES_FIGURE, "functions|loops", "What the rows are", "functions loops" },
    { "show", 0, TAKES_FIGURE, "time|vectorization", "What the cells of a heatmap are",
      "time vectorization" },
    { "top", 0, TAKES_DRAWING, "N", "How many rows to show before the rest are folded", NULL },
    { "size", 0, TAKES_DRAWING, "SIZE",
      "85mm, ieee-column, ieee-page, acm-column, acm-page, lncs, slide, a4, letter",
      "a3 a4 a5 a4-landscape letter letter-landscape slide ieee-column ieee-page acm-column "
      "acm-page "
      "lncs" },
    { "theme", 0, TAKES_DRAWING, "NAME|FILE.xml", "light, dark, print, or your own",
      "light dark print" },
    { "title", 0, TAKES_DRAWING, "TEXT", "A title in place of the finding", NULL },
    { "set", 0, TAKES_DRAWING, "NAME=VALUE", "A parameter of the template", NULL },
    { "dpi", 0, TAKES_DRAWING, "N", "The resolution of a PNG (192)", NULL },
    { "transparent", 0, TAKES_DRAWING, NULL, "Leave the background out", NULL },
    { "svg-text", 0, TAKES_DRAWING, NULL, "Keep text in an SVG as text, not outlines", NULL },
    { "label", 0, TAKES_DATA, "TEXT", "A run's name; once per run, in order", NULL },
    { "baseline", 0, TAKES_DATA, "LABEL", "The run that the others are compared with (the first)",
      NULL },
    { "only", 0, TAKES_DATA, "REGEX", "Keep the functions whose short name or module matches",
      NULL },
    { "rename", 0, TAKES_DATA, "OLD=NEW", "Replace a short name, module or label", NULL },
    { "no-group", 0, TAKES_DATA, NULL, "Keep the clones of a function apart", NULL },
    { "source-root", 0, TAKES_DATA, "FOLDER",
      "Show the hottest loops' source lines from this folder", NULL },
    { "keep-paths", 0, TAKES_DATA, NULL, "Keep absolute paths, which are removed by default",
      NULL },
    { "anonymize", 0, TAKES_DATA, NULL, "Replace every module, function and file name", NULL },
    { 0 },
};

const Option *
option_find(const char *typed)
{
    for (const Option *option = known_options; option->name != NULL; option++) {
        if ((g_str_has_prefix(typed, "--") && g_str_equal(typed + 2, option->name)) ||
            (strlen(typed) == 2 && typed[0] == '-' && typed[1] == option->letter)) {
            return option;
        }
    }
    return NULL;
}

gboolean
command_takes(const Command *command, const Option *option)
{
    return (option->set & command->options) != 0;
}
