"""What each rule of the workflow does, given a project and the name of one job."""
