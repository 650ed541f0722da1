from sandbox.scenery.roads import Colors as Colors
