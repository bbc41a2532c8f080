worker: skillthrow run
