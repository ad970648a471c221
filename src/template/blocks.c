/* The elements that make the page, its plain blocks and its text. */
#include "template/evaluation.h"
#include "template/page.h"

enum {
    NARROWEST_COLUMN_PT = 80,
    /* A block takes as much memory as this many cells do. */
    NODES_PER_BLOCK = 4,
};

PpBlock *
pp_add_block(PpEvaluation *evaluation, const PpStep *step, PpBlockKind kind)
{
    PpBlock *block = pp_block_add(evaluation->block, kind);

    pp_spend(evaluation, NODES_PER_BLOCK, step->place);
    block->weight = pp_get_number(evaluation, step, "weight", 1);
    block->tone = pp_get_count(evaluation, step, "tone", PP_TONE_PLAIN);
    block->align = pp_get_count(evaluation, step, "align", PP_ALIGN_LEFT);
    return block;
}

static void
run_inside(PpEvaluation *evaluation, const PpStep *step, PpBlock *block)
{
    PpBlock *outer = evaluation->block;

    evaluation->block = block;
    pp_run_steps(evaluation, step->children);
    evaluation->block = outer;
}

/* A chart straight under a heading is its content. After a table that came to nothing, it is not.
 */
static gboolean
heads_nothing(const PpBlock *heading, const PpBlock *next)
{
    while (heading->lost_content && (next->kind == PP_BLOCK_STACK || next->kind == PP_BLOCK_ROW)) {
        next = pp_block_child(next, 0);
    }
    return next->kind == PP_BLOCK_HEADING && next->level <= heading->level;
}

/* Drops headings over nothing, and page breaks that would leave a page empty. */
static void
prune(PpBlock *stack)
{
    GPtrArray *blocks = stack->children;
    guint kept_from = blocks->len;

    for (guint i = blocks->len; i-- > 0;) {
        PpBlock *block = blocks->pdata[i];
        const PpBlock *next = kept_from < blocks->len ? blocks->pdata[kept_from] : NULL;
        gboolean ends_page = next == NULL || next->kind == PP_BLOCK_PAGE_BREAK;
        gboolean is_section = block->kind == PP_BLOCK_HEADING && block->level > 1;
        gboolean is_idle = (block->kind == PP_BLOCK_PAGE_BREAK && (ends_page || i == 0)) ||
                           (is_section && (ends_page || heads_nothing(block, next)));

        if (!is_idle) {
            blocks->pdata[i] = blocks->pdata[--kept_from];
            blocks->pdata[kept_from] = block;
        }
    }
    g_ptr_array_remove_range(blocks, 0, kept_from);
}

static gboolean
fill(PpEvaluation *evaluation, const PpStep *step, PpBlock *block)
{
    GPtrArray *siblings = evaluation->block->children;
    guint position = siblings->len - 1;

    run_inside(evaluation, step, block);
    if (block->kind == PP_BLOCK_STACK) {
        prune(block);
    }
    if (block->children->len == 0) {
        g_ptr_array_remove_index(siblings, position);
    } else if (block->kind == PP_BLOCK_ROW && block->children->len == 1) {
        /* Unlike a row, a stack may run on to the next page. */
        block->kind = PP_BLOCK_STACK;
    }
    return TRUE;
}

static void
set_page(PpEvaluation *evaluation, const PpStep *step)
{
    PpPageSetup *page = &evaluation->document->page;
    const char *own = pp_get_text(evaluation, step, "page");
    const char *usual = own != NULL ? own : "a4";
    const char *users = evaluation->data.input->size;

    page->flow = pp_get_count(evaluation, step, "flow", PP_FLOW_PAGES);
    page->columns = pp_get_count(evaluation, step, "columns", 1);
    if (evaluation->error != NULL ||
        !pp_page_set_size(page, users != NULL ? users : usual,
                          users != NULL ? (PpPlace){ 0 } : step->place, &evaluation->error)) {
        return;
    }
    evaluation->data.scale = page->scale;
    page->margin = pp_get_number(evaluation, step, "margin", page->margin);
    if (evaluation->error == NULL && MIN((page->width - 2 * page->margin) / page->columns,
                                         page->height - 2 * page->margin) < NARROWEST_COLUMN_PT) {
        pp_fail_at(
            &evaluation->error, PP_ERROR_USAGE, step->place,
            "the page has no room left; use a larger page, a smaller margin or fewer columns");
    }
}

static const char *
default_title(const PpEvaluation *evaluation)
{
    g_autoptr(GPtrArray) headings = pp_block_collect(evaluation->document->body, PP_BLOCK_HEADING);

    return headings->len > 0 ? ((const PpBlock *)headings->pdata[0])->text
                             : pp_analysis_finding(evaluation->data.analysis, 0)->title;
}

gboolean
pp_run_report(PpEvaluation *evaluation, const PpStep *step)
{
    PpDocument *document = evaluation->document;

    pp_run_steps(evaluation, step->parameters);
    set_page(evaluation, step);
    pp_run_steps(evaluation, step->children);
    prune(document->body);

    const char *title = pp_get_text(evaluation, step, "title");

    document->title = pp_arena_keep(
        document->arena, pp_rich_plain(title != NULL ? title : default_title(evaluation)));
    return TRUE;
}

/* NULL, and no block, if the element comes to no text. */
static PpBlock *
add_text(PpEvaluation *evaluation, const PpStep *step, PpBlockKind kind)
{
    const char *text = pp_evaluate_content(evaluation, step);

    if (*text == '\0') {
        return NULL;
    }
    PpBlock *block = pp_add_block(evaluation, step, kind);

    block->text = text;
    return block;
}

static gboolean
run_margin(PpEvaluation *evaluation, const PpStep *step, PpBlock *margin)
{
    gboolean had_title = evaluation->has_title;

    if (step->holds_text) {
        PpBlock *line = pp_block_add(margin, PP_BLOCK_PARAGRAPH);

        line->text = pp_evaluate_content(evaluation, step);
        line->tone = PP_TONE_NOTE;
    } else {
        run_inside(evaluation, step, margin);
    }
    evaluation->has_title = had_title;
    return TRUE;
}

gboolean
pp_run_header(PpEvaluation *evaluation, const PpStep *step)
{
    return run_margin(evaluation, step, evaluation->document->header);
}

gboolean
pp_run_footer(PpEvaluation *evaluation, const PpStep *step)
{
    return run_margin(evaluation, step, evaluation->document->footer);
}

gboolean
pp_run_heading(PpEvaluation *evaluation, const PpStep *step)
{
    PpBlock *heading = add_text(evaluation, step, PP_BLOCK_HEADING);

    if (heading != NULL) {
        heading->level = pp_get_count(evaluation, step, "level", evaluation->has_title ? 2 : 1);
        evaluation->has_title = TRUE;
        g_hash_table_add(evaluation->headings, (gpointer)heading->text);
    }
    return TRUE;
}

gboolean
pp_run_paragraph(PpEvaluation *evaluation, const PpStep *step)
{
    return add_text(evaluation, step, PP_BLOCK_PARAGRAPH) != NULL;
}

gboolean
pp_run_stat(PpEvaluation *evaluation, const PpStep *step)
{
    PpBlock *stat = add_text(evaluation, step, PP_BLOCK_STAT);
    const char *label = pp_get_text(evaluation, step, "label");

    if (stat != NULL && label != NULL) {
        stat->detail = label;
    }
    return TRUE;
}

gboolean
pp_run_list(PpEvaluation *evaluation, const PpStep *step)
{
    PpBlock *list = pp_add_block(evaluation, step, PP_BLOCK_LIST);

    list->has_bullets = pp_get_count(evaluation, step, "bullets", TRUE) != 0;
    return fill(evaluation, step, list);
}

gboolean
pp_run_row(PpEvaluation *evaluation, const PpStep *step)
{
    return fill(evaluation, step, pp_add_block(evaluation, step, PP_BLOCK_ROW));
}

gboolean
pp_run_stack(PpEvaluation *evaluation, const PpStep *step)
{
    PpBlock *stack = pp_add_block(evaluation, step, PP_BLOCK_STACK);

    stack->is_spare = pp_get_count(evaluation, step, "spare", FALSE) != 0;
    stack->keeps_together = stack->is_spare || pp_get_count(evaluation, step, "together", FALSE);
    return fill(evaluation, step, stack);
}

gboolean
pp_run_rule(PpEvaluation *evaluation, const PpStep *step)
{
    pp_add_block(evaluation, step, PP_BLOCK_RULE);
    return TRUE;
}

gboolean
pp_run_page_break(PpEvaluation *evaluation, const PpStep *step)
{
    if (evaluation->block != evaluation->document->body) {
        return pp_fail_at(
            &evaluation->error, PP_ERROR_PARSE, step->place,
            "<page-break> cannot stand in a row, stack, header or footer; move it out");
    }
    pp_add_block(evaluation, step, PP_BLOCK_PAGE_BREAK);
    /* Each slide has a title of its own. */
    evaluation->has_title &= evaluation->document->page.flow != PP_FLOW_FIT;
    return TRUE;
}

gboolean
pp_run_image(PpEvaluation *evaluation, const PpStep *step)
{
    GBytes *png = step->png != NULL ? step->png : evaluation->data.input->logo;

    if (png == NULL) {
        return FALSE;
    }
    PpBlock *image = pp_add_block(evaluation, step, PP_BLOCK_IMAGE);
    const char *alt = pp_get_text(evaluation, step, "alt");
    const char *usual_alt = step->png != NULL ? "" : "Logo";

    image->png = g_bytes_ref(png);
    image->text = alt != NULL ? alt : usual_alt;
    image->height = pp_get_number(evaluation, step, "height", 0);
    return TRUE;
}

static gboolean
run_styled(PpEvaluation *evaluation, const PpStep *step, const char marks[2])
{
    g_string_append_c(evaluation->text, marks[0]);
    pp_run_steps(evaluation, step->children);
    g_string_append_c(evaluation->text, marks[1]);
    return TRUE;
}

gboolean
pp_run_strong(PpEvaluation *evaluation, const PpStep *step)
{
    return run_styled(evaluation, step, PP_STRONG(""));
}

gboolean
pp_run_code(PpEvaluation *evaluation, const PpStep *step)
{
    return run_styled(evaluation, step, PP_CODE(""));
}

gboolean
pp_run_line_break(PpEvaluation *evaluation, G_GNUC_UNUSED const PpStep *step)
{
    g_string_append_c(evaluation->text, '\n');
    return TRUE;
}
