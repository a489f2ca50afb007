// libshoal through its public names alone, as another program has it.
#include "support/check.h"

#include <pthread.h>
#include <shoal/shoal.h>

enum { STEPS = 20, BIRDS = 3000 }; // more ids than one pass of the snapshot's sort covers

static const char yaml[] = "domain: {min: [0, 0, 0], max: [1, 1, 1], boundary: periodic}\n"
                           "flocks: [{name: swifts, count: 3000, radius: 0.1}]\n";

static shoal_sim *create_on(cl_command_queue queue, const char *seed) {
    shoal_scene *scene = NULL;
    shoal_sim *sim = NULL;
    assert_int_equal(shoal_scene_parse("birds", yaml, sizeof yaml - 1, &scene, NULL), SHOAL_OK);
    assert_int_equal(shoal_scene_set(scene, "seed", seed, NULL), SHOAL_OK);
    assert_int_equal(shoal_create(&(shoal_desc){.scene = scene, .queue = queue}, &sim, NULL),
                     SHOAL_OK);
    shoal_scene_destroy(scene);
    return sim;
}

static shoal_sim *create(const char *seed) {
    return create_on(NULL, seed);
}

static uint64_t hash_and_destroy(shoal_sim *sim) {
    uint64_t hash = 0;
    assert_int_equal(shoal_state_of(sim)->step, STEPS);
    assert_int_equal(shoal_hash(sim, &hash, NULL), SHOAL_OK);
    shoal_destroy(sim);
    return hash;
}

static void *run(void *sim) {
    for (int i = 0; i < STEPS; i++) {
        shoal_step(sim, 1, NULL);
    }
    return sim;
}

static void *create_and_run(void *made) {
    shoal_scene *scene = NULL;
    if (shoal_scene_parse("birds", yaml, sizeof yaml - 1, &scene, NULL) == SHOAL_OK &&
        shoal_create(&(shoal_desc){.scene = scene}, made, NULL) == SHOAL_OK) {
        run(*(shoal_sim **)made);
    }
    shoal_scene_destroy(scene);
    return NULL;
}

// Must come first, while the driver has not started.
static void threads_may_be_the_first_to_touch_opencl_at_once(void **state) {
    (void)state;
    enum { THREADS = 4 };
    pthread_t threads[THREADS];
    shoal_sim *sims[THREADS] = {0};
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, create_and_run, &sims[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    const uint64_t alone = hash_and_destroy(run(create("1")));
    for (int i = 0; i < THREADS; i++) {
        assert_non_null(sims[i]);
        assert_int_equal(hash_and_destroy(sims[i]), alone);
    }
}

static void two_threads_get_what_each_would_alone(void **state) {
    (void)state;
    const uint64_t first = hash_and_destroy(run(create("1")));
    const uint64_t second = hash_and_destroy(run(create("2")));
    assert_int_not_equal(first, second);

    shoal_sim *one = create("1"), *other = create("2");
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run, one), 0);
    run(other);
    pthread_join(thread, NULL);
    assert_int_equal(hash_and_destroy(one), first);
    assert_int_equal(hash_and_destroy(other), second);
}

static void a_snapshot_outlives_its_simulation_and_is_in_id_order(void **state) {
    (void)state;
    shoal_sim *sim = run(create("1"));
    shoal_snapshot *snapshot = NULL;
    assert_int_equal(shoal_snapshot_take(sim, &snapshot, NULL), SHOAL_OK);
    shoal_destroy(sim);
    for (size_t i = 0; i < BIRDS; i++) {
        assert_int_equal(shoal_snapshot_at(snapshot, i)->id, i);
    }
    assert_string_equal(shoal_snapshot_at(snapshot, 0)->group, "swifts");
    assert_null(shoal_snapshot_at(snapshot, BIRDS));
    assert_int_equal(shoal_snapshot_write(snapshot, "birds.txt", NULL), SHOAL_BAD_INPUT);
    shoal_snapshot_destroy(snapshot);
}

static cl_command_queue queue_in_a_new_context(cl_context *context) {
    cl_device_id device = NULL;
    assert_int_equal(shoal_device_find(NULL, &device, NULL), SHOAL_OK);
    *context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    return clCreateCommandQueue(*context, device, 0, NULL);
}

static void particles_reach_a_buffer_of_the_callers_context(void **state) {
    (void)state;
    cl_context context = NULL;
    cl_command_queue queue = queue_in_a_new_context(&context);
    static struct {
        float position[3];
        uint32_t id[2];
    } packed[BIRDS];
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof packed, NULL, NULL);
    shoal_sim *sim = run(create_on(queue, "1"));
    const shoal_field fields[] = {SHOAL_POSITION, SHOAL_ID};
    assert_int_equal(shoal_pack(sim, SHOAL_AGENTS, fields, 2, buffer, NULL), SHOAL_OK);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof packed, packed, 0, NULL, NULL);

    shoal_sim *other = run(create("1"));
    shoal_snapshot *snapshot = NULL; // which moves from one context to the other
    assert_int_equal(shoal_snapshot_take(sim, &snapshot, NULL), SHOAL_OK);
    assert_int_equal(shoal_snapshot_take(other, &snapshot, NULL), SHOAL_OK);
    for (size_t i = 0; i < BIRDS; i++) {
        const shoal_particle *expected = shoal_snapshot_at(snapshot, packed[i].id[0]);
        assert_near(packed[i].position[2], expected->position[2], 0);
    }
    shoal_snapshot_destroy(snapshot);
    shoal_destroy(other);
    shoal_destroy(sim);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

static void stages_are_timed_on_a_queue_that_does_not_profile(void **state) {
    (void)state;
    cl_context context = NULL;
    cl_command_queue queue = queue_in_a_new_context(&context);
    shoal_sim *sim = create_on(queue, "1");
    shoal_time_stages(sim, true);
    run(sim);
    double ms = 0;
    const shoal_stage *stage;
    for (size_t i = 0; (stage = shoal_stage_at(sim, i)); i++) {
        ms += stage->ms;
    }
    assert_true(ms > 0);
    assert_int_equal(hash_and_destroy(sim), hash_and_destroy(run(create("1"))));
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_may_be_the_first_to_touch_opencl_at_once),
        cmocka_unit_test(two_threads_get_what_each_would_alone),
        cmocka_unit_test(a_snapshot_outlives_its_simulation_and_is_in_id_order),
        cmocka_unit_test(particles_reach_a_buffer_of_the_callers_context),
        cmocka_unit_test(stages_are_timed_on_a_queue_that_does_not_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
