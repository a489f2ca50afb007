// What a checkpoint's blocks are: the packed scene, the caller's note, the hash of the user's rule,
// and then the simulation's own.
#include "simulation/checkpoint.h"

#include "input/file.h"
#include "observers/files/block_file.h"
#include "output/whole_file.h"
#include "scene/store.h"
#include "simulation/parts.h"
#include "simulation/saved_state.h"
#include "simulation/simulation.h"
#include "status.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SCENE_BLOCK "checkpoint.scene"
#define NOTE_BLOCK "checkpoint.note"
#define RULE_BLOCK "checkpoint.rule"

struct shoal_checkpoint {
    path_text path;
    FILE *stream;
    block_reader blocks;
    shoal_scene *scene;
    text note, rule_hash;
};

typedef struct hash_text {
    char text[40];
} hash_text;

// Empty where there is no rule. The code itself is never stored, so a file cannot bring any in.
static hash_text hash_of_rule(const text *rule) {
    hash_text hash = {""};
    if (rule->data) {
        snprintf(hash.text, sizeof hash.text, "%zu-%08" PRIx32, rule->length,
                 checksum_of(0, rule->data, rule->length));
    }
    return hash;
}

// ---- Writing

static shoal_status put_block(void *writer, const char *name, const void *bytes, size_t size,
                              shoal_error *error) {
    (void)error; // a failed write shows when the file is committed
    block_writer_put(writer, name, bytes, size);
    return SHOAL_OK;
}

// The first rank writes all, and the others only send it their particles.
static shoal_status pass_over_block(void *writer, const char *name, const void *bytes, size_t size,
                                    shoal_error *error) {
    (void)writer, (void)name, (void)bytes, (void)size, (void)error;
    return SHOAL_OK;
}

static void count_bytes(void *count, const void *bytes, size_t size) {
    (void)bytes;
    *(size_t *)count += size;
}

static shoal_status write_blocks(shoal_sim *sim, const shoal_scene *stored, const char *note,
                                 FILE *stream, shoal_error *error) {
    block_writer writer = block_writer_start(stream);
    size_t size = 0;
    TRY(scene_pack(stored, NULL, (byte_sink){count_bytes, &size}, error));
    TRY(scene_pack(stored, NULL, block_writer_begin(&writer, SCENE_BLOCK, size), error));
    const hash_text rule = hash_of_rule(&sim->caller.rule);
    block_writer_put(&writer, NOTE_BLOCK, note, strlen(note));
    block_writer_put(&writer, RULE_BLOCK, rule.text, strlen(rule.text));
    TRY(state_save(sim, &(state_writer){put_block, &writer}, error));
    block_writer_finish(&writer);
    return SHOAL_OK;
}

shoal_status shoal_checkpoint_write(shoal_sim *sim, const char *path, const char *note,
                                    shoal_error *error) {
    NEEDS(sim && path, error);
    return checkpoint_write_as(sim, sim->scene, path, note, error);
}

shoal_status checkpoint_write_as(shoal_sim *sim, const shoal_scene *scene, const char *path,
                                 const char *note, shoal_error *error) {
    const shoal_ranks *ranks = sim->caller.ranks;
    whole_file file = {0};
    shoal_status status = ranks_agree(
        ranks, ranks_leads(ranks) ? whole_file_open(&file, path, error) : SHOAL_OK, error);
    if (status == SHOAL_OK) {
        status = file.stream ? write_blocks(sim, scene, note ? note : "", file.stream, error)
                             : state_save(sim, &(state_writer){.put = pass_over_block}, error);
    }
    if (status == SHOAL_OK && file.stream) {
        status = whole_file_commit_durably(&file, error);
    }
    whole_file_discard(&file);
    return ranks_agree(ranks, status, error);
}

// ---- Reading

static shoal_status copy_block(block_reader *blocks, const char *name, text *copy,
                               shoal_error *error) {
    size_t size = 0;
    const char *bytes = block_reader_get(blocks, name, 0, &size);
    if (!bytes) {
        return FAIL(error, SHOAL_BAD_INPUT, "it is damaged: it lacks the block %s", name);
    }
    text_append(copy, bytes, size);
    return copy->failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

static shoal_status read_scene(shoal_checkpoint *c, spool *block, shoal_error *error) {
    if (!block_reader_pour(&c->blocks, SCENE_BLOCK, sink_of_spool(block))) {
        return FAIL(error, SHOAL_BAD_INPUT, "it is damaged: it lacks its scene");
    }
    return spool_close(block)
               ? scene_unpack(shoal_sections, (packed_scene){block->bytes, .home = block},
                              &c->scene, error)
               : FAIL_NO_MEMORY(error);
}

static shoal_status read_checkpoint(shoal_checkpoint *c, shoal_error *error) {
    if (path_kind_of(c->path.text) == PATH_FOLDER) {
        return FAIL(error, SHOAL_BAD_INPUT, "it is a folder");
    }
    c->stream = file_open(c->path.text, "rb");
    if (!c->stream) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s", errno_text());
    }
    TRY(block_reader_open(&c->blocks, c->stream, error));
    TRY(copy_block(&c->blocks, NOTE_BLOCK, &c->note, error));
    TRY(copy_block(&c->blocks, RULE_BLOCK, &c->rule_hash, error));
    spool block = {0};
    const shoal_status status = read_scene(c, &block, error);
    spool_free(&block);
    return status;
}

static shoal_status refuse(const char *path, shoal_status status, const shoal_error *cause,
                           shoal_error *error) {
    return FAIL(error, status, "cannot resume from the checkpoint %s: %s", path, cause->message);
}

shoal_status shoal_checkpoint_open(const char *path, shoal_checkpoint **checkpoint,
                                   shoal_error *error) {
    NEEDS(checkpoint, error);
    *checkpoint = NULL;
    NEEDS(path, error);
    shoal_checkpoint *c = calloc(1, sizeof *c);
    if (!c) {
        return FAIL_NO_MEMORY(error);
    }
    c->path = path_join("", path);
    shoal_error cause;
    const shoal_status status = read_checkpoint(c, &cause);
    if (status != SHOAL_OK) {
        shoal_checkpoint_close(c);
        return refuse(path, status, &cause, error);
    }
    *checkpoint = c;
    return SHOAL_OK;
}

void shoal_checkpoint_close(shoal_checkpoint *checkpoint) {
    if (checkpoint) {
        block_reader_close(&checkpoint->blocks);
        if (checkpoint->stream) {
            fclose(checkpoint->stream);
        }
        shoal_scene_destroy(checkpoint->scene);
        text_free(&checkpoint->note);
        text_free(&checkpoint->rule_hash);
        free(checkpoint);
    }
}

const shoal_scene *shoal_checkpoint_scene(const shoal_checkpoint *checkpoint) {
    return checkpoint ? checkpoint->scene : NULL;
}

const char *shoal_checkpoint_note(const shoal_checkpoint *checkpoint) {
    return checkpoint ? checkpoint->note.data : NULL;
}

shoal_status shoal_checkpoint_add_probes(shoal_checkpoint *checkpoint, const shoal_scene *from,
                                         shoal_error *error) {
    NEEDS(checkpoint && from, error);
    shoal_scene *other = NULL;
    TRY(scene_with_entries(checkpoint->scene, "probes", from, &other, error));
    scenes_swap(checkpoint->scene, other);
    shoal_scene_destroy(other);
    return SHOAL_OK;
}

shoal_status checkpoint_catch_up(shoal_checkpoint *checkpoint, shoal_scene *scene,
                                 shoal_error *error) {
    action_counts counts;
    size_t size = 0;
    const void *block = block_reader_get(&checkpoint->blocks, ACTION_COUNTS_BLOCK, 0, &size);
    if (!block || size < sizeof counts) {
        return SHOAL_OK;
    }
    memcpy(&counts, block, sizeof counts);
    return actions_edit_scene(scene, counts.scripted, error);
}

// ---- Resuming

static const void *get_block(void *reader, const char *name, size_t index, size_t *size) {
    return block_reader_get(reader, name, index, size);
}

static shoal_status check_rule(const shoal_checkpoint *c, const char *path, shoal_error *error) {
    if (!path) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "its run had a rule of your own, which must be given again (--rule FILE.cl)");
    }
    text rule = {0};
    const shoal_status status = file_read(path, MAX_RULE_BYTES, &rule, error);
    const bool same = strcmp(hash_of_rule(&rule).text, c->rule_hash.data) == 0;
    text_free(&rule);
    TRY(status);
    return same ? SHOAL_OK
                : FAIL(error, SHOAL_BAD_INPUT, "%s is not the rule that its run had", path);
}

static shoal_status resume(shoal_checkpoint *c, const shoal_desc *desc, shoal_sim **sim,
                           shoal_error *error) {
    TRY(c->rule_hash.length > 0 ? check_rule(c, desc->rule_file, error) : SHOAL_OK);
    TRY(check_same_input(desc->ranks, c->blocks.checksum, "it", error));
    return state_resume(desc, &(state_reader){get_block, &c->blocks}, sim, error);
}

shoal_status shoal_resume_sized(shoal_checkpoint *checkpoint, const shoal_desc *desc,
                                size_t desc_size, shoal_sim **sim, shoal_error *error) {
    NEEDS(sim, error);
    *sim = NULL;
    NEEDS(checkpoint, error);
    shoal_desc whole = desc_of_size(desc, desc_size);
    whole.scene = checkpoint->scene;
    shoal_error cause;
    const shoal_status status = resume(checkpoint, &whole, sim, &cause);
    return status == SHOAL_OK ? SHOAL_OK : refuse(checkpoint->path.text, status, &cause, error);
}
