/** A worker thread's entry point. */
import { serve } from "../host/workers";
import { createJobRunner } from "./job-runner";

serve(createJobRunner());
