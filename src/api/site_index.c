/* The index of a site: a document with one row for each input. */
#include "analyse/wording.h"
#include "api/site.h"

enum {
    NAME,
    FINDING,
    SECONDS,
    HOTTEST,
    SHARE,
    RUNS,
    THREADS,
    COMPILER,
    DATE,
    COLUMN_COUNT,
};

void
pp_site_entry_describe(PpSiteEntry *entry, const PpAnalysis *analysis)
{
    g_autoptr(PpArena) arena = pp_arena_new();
    const PpBreakdown *breakdown = analysis->breakdowns[analysis->main_run];
    const PpRun *run = breakdown->run;

    entry->is_published = TRUE;
    entry->headline = g_strdup(pp_analysis_finding(analysis, 0)->title);
    entry->date = g_strdup(run->facts[PP_FACT_DATE]);
    entry->runs = analysis->run_count;
    /* The rest differs from run to run, and no one run speaks for a comparison. */
    if (analysis->run_count > 1) {
        return;
    }
    entry->compiler = g_strdup(run->facts[PP_FACT_COMPILER]);
    entry->seconds = run->unit == NULL ? breakdown->wall_time : NAN;
    entry->seconds_are_estimated = breakdown->wall_time_is_estimated;
    entry->threads = run->threads > 0 ? (double)run->threads : NAN;
    if (breakdown->kept_group_count > 0) {
        entry->hottest = g_strdup(pp_say_group(arena, &breakdown->groups[0]));
        entry->hottest_pct = breakdown->groups[0].pct;
    }
}

static void
add_row(PpTable *table, const PpSiteEntry *entry)
{
    PpCell *cells = pp_table_add_row(table, (PpTableRow){ 0 });

    cells[NAME].text = entry->name;
    if (!entry->is_published) {
        cells[FINDING].text = "No report could be made of this input.";
        cells[FINDING].ink = PP_INK_ACCENT;
        return;
    }
    cells[NAME].link = entry->file_name;
    cells[FINDING].text = entry->headline;
    cells[HOTTEST].text = entry->hottest;
    cells[COMPILER].text = entry->compiler;
    cells[DATE].text = entry->date;
    pp_table_set_number(table, &cells[SECONDS], entry->seconds, pp_amount(entry->seconds));
    pp_table_set_number(table, &cells[SHARE], entry->hottest_pct, pp_fixed(entry->hottest_pct, 2));
    pp_table_set_number(table, &cells[RUNS], entry->runs, pp_fixed(entry->runs, 0));
    pp_table_set_number(table, &cells[THREADS], entry->threads, pp_fixed(entry->threads, 0));
    if (entry->seconds_are_estimated && !isnan(entry->seconds)) {
        cells[SECONDS].text = pp_arena_printf(table->arena, "≈ %s", cells[SECONDS].text);
    }
}

static PpTable *
tabulate(const GArray *entries)
{
    static const PpTableColumn columns[COLUMN_COUNT] = {
        [NAME] = { .label = "Experiment" },
        [FINDING] = { .label = "Finding", .kind = PP_CELLS_PROSE },
        [SECONDS] = { .label = "Run time, s", .kind = PP_CELLS_NUMBER, .drop_order = 1 },
        [HOTTEST] = { .label = "Hottest function", .is_small = TRUE, .drop_order = 2 },
        [SHARE] = { .label = "Its coverage, %", .kind = PP_CELLS_NUMBER, .drop_order = 3 },
        [RUNS] = { .label = "Runs", .kind = PP_CELLS_NUMBER, .is_hidden = TRUE },
        [THREADS] = { .label = "Threads", .kind = PP_CELLS_NUMBER, .is_hidden = TRUE },
        [COMPILER] = { .label = "Compiler", .is_hidden = TRUE },
        [DATE] = { .label = "Date", .is_hidden = TRUE },
    };
    PpTable *table = pp_table_new("experiment");

    for (guint i = 0; i < COLUMN_COUNT; i++) {
        pp_table_add_column(table, columns[i]);
    }
    for (guint i = 0; i < entries->len; i++) {
        add_row(table, pp_site_entry(entries, i));
    }
    return table;
}

static PpDocument *
index_document(const PpSite *site)
{
    PpDocument *document = pp_document_new();
    const char *title = site->options->title;
    PpBlock *note;

    document->title =
        pp_arena_keep(document->arena, pp_text_clean(title ? title : "Performance reports"));
    pp_block_add(document->body, PP_BLOCK_RULE)->tone = PP_TONE_ACCENT;
    pp_block_add(document->body, PP_BLOCK_HEADING)->text = document->title;
    pp_block_add(document->body, PP_BLOCK_TABLE)->table = tabulate(site->entries);
    note = pp_block_add(document->body, PP_BLOCK_PARAGRAPH);
    note->tone = PP_TONE_NOTE;
    note->text = "≈ marks an estimate. An experiment of several runs has its times on its page.";
    return document;
}

GString *
pp_site_render_index(const PpSite *site)
{
    g_autoptr(PpDocument) document = index_document(site);
    g_autoptr(PpTheme) dark = site->options->theme == NULL ? pp_theme_load("dark", NULL) : NULL;
    PpWriteJob job = { .document = document, .theme = site->theme, .dark_theme = dark };
    GString *html = g_string_new(NULL);

    pp_writer_find("html", NULL)->write(&job, html, NULL);
    return html;
}
