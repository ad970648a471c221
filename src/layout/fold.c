#include "layout/fold.h"

enum {
    MOST_FOLDED_ROWS = 64,
    MOST_BLOCKS_TO_EASE = 8,
};

typedef struct {
    const PpBlock *const *blocks;
    guint count;
    PpSetting setting;
    PpScene *best;
} Folding;

static gboolean
fits(const Folding *folding, const PpScene *scene)
{
    return scene->height <= folding->setting.frame.max_height + 0.01;
}

/* Keeps the result if it fits. */
static gboolean
try_setting(Folding *folding)
{
    PpScene *attempt = pp_blocks_draw(folding->blocks, folding->count, &folding->setting);
    gboolean is_kept = fits(folding, attempt);

    pp_scene_free(is_kept ? folding->best : attempt);
    folding->best = is_kept ? attempt : folding->best;
    return is_kept;
}

/* The most rows that all blocks can have at once; 0 if none fit. */
static guint
find_common_rows(Folding *folding)
{
    guint fitting = 0;

    for (guint too_many = MOST_FOLDED_ROWS; fitting + 1 < too_many;) {
        /* Few rows are the usual answer, so the search starts low. */
        guint rows = MIN((fitting + too_many) / 2, 2 * fitting + 6);

        folding->setting.frame.max_rows = rows;
        *(try_setting(folding) ? &fitting : &too_many) = rows;
    }
    return fitting;
}

static void
collect_cut(const PpBlock *block, guint rows, GPtrArray *cut)
{
    if (block->kind == PP_BLOCK_FIGURE ||
        (block->kind == PP_BLOCK_TABLE && block->table->rows->len > rows) ||
        (block->kind == PP_BLOCK_LIST && block->children->len > rows)) {
        g_ptr_array_add(cut, (gpointer)block);
    }
    for (guint i = 0; i < block->children->len; i++) {
        collect_cut(pp_block_child(block, i), rows, cut);
    }
}

/* Spends the height that is left on single blocks, from the last up: the caveats and findings that
 * close a page lose more by a cut than a chart does. */
static void
ease_blocks(Folding *folding, guint rows)
{
    static const guint extra_rows[] = { MOST_FOLDED_ROWS, 2, 1 };
    g_autoptr(GHashTable) allowances = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) cut = g_ptr_array_new();

    for (guint i = 0; i < folding->count; i++) {
        collect_cut(folding->blocks[i], rows, cut);
    }
    folding->setting.frame.max_rows = rows;
    folding->setting.allowances = allowances;
    for (guint i = cut->len; i > 0 && cut->len > 1 && cut->len <= MOST_BLOCKS_TO_EASE; i--) {
        for (gsize j = 0; j < G_N_ELEMENTS(extra_rows); j++) {
            g_hash_table_insert(allowances, cut->pdata[i - 1],
                                GUINT_TO_POINTER(rows + extra_rows[j]));
            if (try_setting(folding)) {
                break;
            }
            g_hash_table_remove(allowances, cut->pdata[i - 1]);
        }
    }
    folding->setting.allowances = NULL;
}

PpScene *
pp_blocks_fold(const PpBlock *const *blocks, guint count, PpSetting setting)
{
    Folding folding = {
        .blocks = blocks,
        .count = count,
        .setting = setting,
        .best = pp_blocks_draw(blocks, count, &setting),
    };
    guint rows = fits(&folding, folding.best) ? 0 : find_common_rows(&folding);

    if (rows > 0) {
        ease_blocks(&folding, rows);
    }
    return folding.best;
}
