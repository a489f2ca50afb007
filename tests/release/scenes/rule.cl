// Every name that the release documents for rules has an effect on the result.
struct sums {
    float3 pull, drift;
    int count, strangers, elders;
};

float softened(float distance, float radius) {
    return distance + 0.1f * radius;
}

void meet(agent self, other_agent other, struct sums *sums) {
    sums->pull += self.parameters.gain * other.offset / softened(other.distance, self.radius);
    sums->drift += other.velocity - self.velocity;
    sums->count++;
    sums->strangers += other.flock != self.flock;
    sums->elders += other.id < self.id;
}

void update(agent *self, struct sums sums, float dt) {
    const float jitter = random_uniform(self) - random_uniform(self);
    const float3 label = (float3)(self->id % 7 + self->flock, self->step % 5, 0);
    const float3 census = (float3)(sums.strangers, sums.elders + jitter, 0);
    const float3 urge = (sums.pull + sums.drift) / max(sums.count, 1) + 0.1f * (label + census) -
                        self->parameters.spring * self->position;
    self->velocity += dt * urge;
    self->position += dt * self->velocity;
}
