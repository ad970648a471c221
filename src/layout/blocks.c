#include "layout/blocks.h"

#include "layout/grid.h"
#include "scene/png_size.h"

static const double points_per_pixel = 0.75;

static PpFont
font_of_tone(const PpFrame *frame, PpTone tone)
{
    const PpFont fonts[] = {
        [PP_TONE_PLAIN] = pp_body_font(frame, PP_INK_TEXT),
        [PP_TONE_LEAD] = { .size = frame->type.lead, .ink = PP_INK_MUTED },
        [PP_TONE_NOTE] = pp_small_font(frame, PP_INK_MUTED),
        [PP_TONE_ACCENT] = pp_strong(pp_body_font(frame, PP_INK_ACCENT)),
    };

    return fonts[tone];
}

/* Adds wrapped text below what the scene holds. */
static void
add_text(PpScene *scene, const PpSetting *setting, PpFont font, const char *rich, PpMeasureBox box)
{
    g_autofree char *text = pp_rich_on_page(rich, setting->page, setting->page_count);
    guint max_rows = setting->frame.max_rows;

    box.top = scene->height;
    box.max_lines = max_rows == G_MAXUINT ? 0 : max_rows + 2;
    scene->height += pp_paragraph_draw(scene, &setting->frame, font, text, box);
}

static void
draw_heading(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    const PpFrame *frame = &setting->frame;
    const double sizes[] = { frame->type.title, frame->type.heading, frame->type.lead };
    PpFont font = { .style = PP_STYLE_STRONG, .size = sizes[CLAMP(block->level, 1, 3) - 1] };
    g_autofree char *plain = pp_rich_plain(block->text);
    PpMeasureBox box = { .width = scene->width, .align = block->align };

    /* A title suits a narrow page at a smaller size, and never ends on one stray word. */
    font.size = MIN(font.size, MAX(scene->width / 22, frame->type.heading));
    double lines =
        pp_paragraph_draw(NULL, frame, font, block->text, box) / pp_line_pitch(frame, font);

    if (block->align == PP_ALIGN_LEFT && lines > 1.5) {
        double balanced = pp_paragraph_least_width(frame, font, block->text, (guint)lround(lines));

        box.width = MIN(MAX(balanced, 0.8 * box.width), box.width);
    }
    pp_scene_bookmark(scene, 0, block->level, plain);
    add_text(scene, setting, font, block->text, box);
}

static void
draw_paragraph(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    add_text(scene, setting, font_of_tone(&setting->frame, block->tone), block->text,
             (PpMeasureBox){ .width = scene->width, .align = block->align });
}

static void
draw_list(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    const PpFrame *frame = &setting->frame;
    double em = frame->type.body;
    PpMeasureBox box = { .x = block->has_bullets ? 1.1 * em : 0 };
    guint shown = MIN(block->children->len, frame->max_rows);
    g_autofree char *left_out = pp_say_left_out(block->children->len - shown, "point");

    box.width = scene->width - box.x;
    for (guint i = 0; i < shown; i++) {
        const PpBlock *item = pp_block_child(block, i);
        PpFont font = font_of_tone(frame, item->tone);

        scene->height += i > 0 ? 0.4 * em : 0;
        if (block->has_bullets) {
            pp_scene_circle(scene, 0.3 * em, scene->height + pp_line_pitch(frame, font) / 2,
                            0.14 * em, (PpPen){ .ink = PP_INK_MUTED });
        }
        add_text(scene, setting, font, item->text, box);
    }
    if (left_out != NULL) {
        scene->height += 0.4 * em;
        add_text(scene, setting, font_of_tone(frame, PP_TONE_NOTE), left_out, box);
    }
}

static void
draw_stat(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    const PpFrame *frame = &setting->frame;
    PpFont font = {
        .style = PP_STYLE_STRONG,
        .size = frame->type.title,
        .ink = block->tone == PP_TONE_ACCENT ? PP_INK_ACCENT : PP_INK_TEXT,
    };
    double width = pp_text_width(frame, font, block->text);
    double height = 1.55 * font.size;

    if (width > scene->width) {
        font.size = MAX(0.98 * font.size * scene->width / width, frame->type.body);
    }
    pp_scene_fill(scene, (PpBox){ 0, 0, scene->width, pp_thin_pen(frame, 0).width },
                  PP_INK_NEUTRAL);
    pp_text_draw(scene, frame, font, block->text,
                 (PpAnchor){ .middle = 0.58 * height, .max_width = scene->width });
    scene->height = height;
    add_text(scene, setting, pp_small_font(frame, PP_INK_MUTED), block->detail,
             (PpMeasureBox){ .width = scene->width });
}

static void
draw_code(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    const PpFrame *frame = &setting->frame;
    PpFont font = { .style = PP_STYLE_CODE, .size = frame->type.small };
    double pitch = pp_line_pitch(frame, font);
    g_auto(GStrv) lines = g_strsplit(block->text, "\n", -1);
    guint count = g_strv_length(lines);
    guint shown = MIN(count, frame->max_rows);
    g_autofree char *left_out = pp_say_left_out(count - shown, "line");

    for (guint i = 0; i < shown; i++) {
        pp_scene_fill(scene, (PpBox){ 0, scene->height, font.size / 5, pitch }, PP_INK_HAIRLINE);
        pp_text_draw(scene, frame, font, lines[i],
                     (PpAnchor){ .x = font.size,
                                 .middle = scene->height + pitch / 2,
                                 .max_width = MAX(scene->width - font.size, 1) });
        scene->height += pitch;
    }
    if (left_out != NULL) {
        add_text(scene, setting, font_of_tone(frame, PP_TONE_NOTE), left_out,
                 (PpMeasureBox){ .width = scene->width });
    }
}

static void
draw_table(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    g_autoptr(PpGrid) grid = pp_grid_new(block->table, &setting->frame);

    scene->height = pp_grid_draw(grid, scene, 0, 0, 0, pp_grid_row_count(grid));
}

static void
draw_figure(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    g_autoptr(PpScene) figure = block->drawing->draw(block->drawing, &setting->frame);

    pp_scene_place(scene, figure, 0, 0);
    scene->height = figure->height;
}

static void
draw_image(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    PpPngSize pixels;

    if (!pp_png_size(block->png, &pixels)) {
        return;
    }
    double aspect = (double)pixels.width / pixels.height;
    double height = block->height > 0 ? block->height : pixels.height * points_per_pixel;

    scene->height = MIN(MIN(height, scene->width / aspect), setting->frame.max_height);

    double width = scene->height * aspect;
    double x = (scene->width - width) * (int)block->align / (int)PP_ALIGN_RIGHT;

    pp_scene_image(scene, (PpBox){ x, 0, width, scene->height }, block->png);
}

static void
draw_rule(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    double em = setting->frame.type.body;
    gboolean is_bar = block->tone == PP_TONE_ACCENT;
    gboolean is_thin = block->tone == PP_TONE_NOTE;

    scene->height = em * (is_bar ? 0.28 : is_thin ? 0.06 : 0.09);
    pp_scene_fill(scene, (PpBox){ 0, 0, is_bar ? 3 * em : scene->width, scene->height },
                  is_thin ? PP_INK_HAIRLINE : PP_INK_TEXT);
}

gboolean
pp_block_holds_figure(const PpBlock *block)
{
    g_autoptr(GPtrArray) figures = pp_block_collect(block, PP_BLOCK_FIGURE);

    return figures->len > 0;
}

static void
draw_row(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    guint count = block->children->len;
    double em = setting->frame.type.body;
    double gap = MIN(em * (count > 2 ? 1.3 : 2.6), 0.25 * scene->width / MAX(count, 1));
    double weights = 0;
    double x = 0;

    for (guint i = 0; i < count; i++) {
        weights += pp_block_child(block, i)->weight;
    }
    for (guint i = 0; i < count; i++) {
        const PpBlock *child = pp_block_child(block, i);
        PpSetting column = *setting;

        column.frame.width = (scene->width - gap * (count - 1)) * child->weight / weights;

        g_autoptr(PpScene) part = pp_block_draw(child, &column);

        pp_scene_place(scene, part, x, 0);
        scene->height = MAX(scene->height, part->height);
        x += part->width + gap;
    }
}

/* Figures are drawn last, since they fold to share whatever height the rest leaves. */
static void
draw_column(PpScene *scene, const PpBlock *const *blocks, guint count, const PpSetting *setting)
{
    g_autofree PpScene **parts = g_new0(PpScene *, count);
    double room = setting->frame.max_height;
    guint figures = 0;

    for (guint i = 0; i < count; i++) {
        parts[i] = pp_block_holds_figure(blocks[i]) ? NULL : pp_block_draw(blocks[i], setting);
        figures += parts[i] == NULL;
        room -= pp_space_between(i > 0 ? blocks[i - 1] : NULL, blocks[i], &setting->frame) +
                (parts[i] != NULL ? parts[i]->height : 0);
    }
    PpSetting for_figure = *setting;
    const PpBlock *above = NULL;

    for_figure.frame.max_height = MAX(room, 0.3 * setting->frame.max_height) / MAX(figures, 1);
    for (guint i = 0; i < count; i++) {
        g_autoptr(PpScene) part = parts[i] ? parts[i] : pp_block_draw(blocks[i], &for_figure);

        if (part->height > 0) {
            scene->height += pp_space_between(above, blocks[i], &setting->frame);
            pp_scene_place(scene, part, 0, scene->height);
            scene->height += part->height;
            above = blocks[i];
        }
    }
}

static void
draw_stack(PpScene *scene, const PpBlock *block, const PpSetting *setting)
{
    draw_column(scene, (const PpBlock *const *)block->children->pdata, block->children->len,
                setting);
}

PpScene *
pp_block_draw(const PpBlock *block, const PpSetting *setting)
{
    static void (*const drawers[PP_BLOCK_KIND_COUNT])(PpScene *, const PpBlock *,
                                                      const PpSetting *) = {
        [PP_BLOCK_HEADING] = draw_heading, [PP_BLOCK_PARAGRAPH] = draw_paragraph,
        [PP_BLOCK_LIST] = draw_list,       [PP_BLOCK_STAT] = draw_stat,
        [PP_BLOCK_CODE] = draw_code,       [PP_BLOCK_TABLE] = draw_table,
        [PP_BLOCK_FIGURE] = draw_figure,   [PP_BLOCK_IMAGE] = draw_image,
        [PP_BLOCK_RULE] = draw_rule,       [PP_BLOCK_ROW] = draw_row,
        [PP_BLOCK_STACK] = draw_stack,     [PP_BLOCK_PAGE_BREAK] = draw_stack,
    };
    PpScene *scene = pp_scene_new(setting->frame.width);
    PpSetting own = *setting;
    gpointer allowance =
        setting->allowances ? g_hash_table_lookup(setting->allowances, block) : NULL;

    own.frame.max_rows = allowance != NULL ? GPOINTER_TO_UINT(allowance) : own.frame.max_rows;
    drawers[block->kind](scene, block, &own);
    return scene;
}

PpScene *
pp_blocks_draw(const PpBlock *const *blocks, guint count, const PpSetting *setting)
{
    PpScene *scene = pp_scene_new(setting->frame.width);

    draw_column(scene, blocks, count, setting);
    return scene;
}

/* A row or stack is spaced as the block at that edge of it would be. */
static const PpBlock *
edge_of(const PpBlock *block, gboolean is_top)
{
    while ((block->kind == PP_BLOCK_STACK || block->kind == PP_BLOCK_ROW) &&
           block->children->len > 0) {
        gboolean takes_first = is_top || block->kind == PP_BLOCK_ROW;

        block = pp_block_child(block, takes_first ? 0 : block->children->len - 1);
    }
    return block;
}

static double
ems_between(const PpBlock *above, const PpBlock *below)
{
    if (above->kind == PP_BLOCK_RULE) {
        return below->kind == PP_BLOCK_HEADING ? 0.9 : 0.55;
    }
    if (below->kind == PP_BLOCK_HEADING) {
        return above->kind == PP_BLOCK_HEADING ? 0.7 : below->level >= 3 ? 1.4 : 2.1;
    }
    if (above->kind == PP_BLOCK_HEADING) {
        return below->kind != PP_BLOCK_PARAGRAPH ? (above->level == 1 ? 1.1 : 0.55)
                                                 : (above->level == 1 ? 0.55 : 0.2);
    }
    if (below->kind == PP_BLOCK_RULE || below->kind == PP_BLOCK_PARAGRAPH) {
        return below->tone == PP_TONE_NOTE ? 0.4 : 0.6;
    }
    return below->kind == PP_BLOCK_STAT ? 1.6 : above->kind == PP_BLOCK_PARAGRAPH ? 1 : 1.4;
}

double
pp_space_between(const PpBlock *above, const PpBlock *below, const PpFrame *frame)
{
    return above == NULL ? 0
                         : ems_between(edge_of(above, FALSE), edge_of(below, TRUE)) *
                               frame->type.body * (frame->is_terse ? 0.7 : 1);
}
